import { isLocal } from '../../net/special-ranges';
import { type Cidr, subnetOf } from '../../net/subnet';
import { baseNetwork, networkOfParam, networkParam } from '../../project/network-names';
import { rackParam } from '../../project/racks';
import { patchOf } from '../../reclass/patched-map';
import { byIdentity } from '../../spec/by-identity';
import { addressingsOf } from '../../spec/interface';
import type { PartReaders } from '../../spec/node-reader';
import type { Gateway, HostEntry, HostSpec, OwnAddress } from '../../spec/node-spec';
import { addressAt, cidrAt, entryPaths, itemPaths, type Sourced, textAt } from '../../spec/sourced';
import { entriesOf, textOf } from '../../yaml/plain';
import { pythonStr } from '../../yaml/python';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import { interfacesKey, readInterfaces } from './read-interfaces';
import { readSegmentRoutes, readSegments } from './read-segments';

const usualNetworks = ['control', 'deploy', 'tenant'];

/** The parameters whose names say that they hold a node's address on a network, each with that network. */
function namedAsAddresses(params: Value): { param: string; network: string }[] {
  return entriesOf(params)
    .map(([param]) => ({ param, network: networkOfParam(param) ?? '' }))
    .filter(({ network }) => network);
}

const sharedAddressParams = byIdentity(namedAsAddresses);

function addressParams(params: Value | undefined): { param: string; network: string }[] {
  if (!isMapping(params)) return [];
  const isNetwork = (network: string): boolean =>
    usualNetworks.includes(baseNetwork(network)) ||
    ['subnet', 'netmask'].some((part) => params.has(networkParam(network, part)));
  // Nodes share nearly all of their parameters, and those are searched once.
  const [shared, own] = patchOf(params);
  const added = namedAsAddresses(own).filter(({ param }) => !shared.has(param));
  return [...sharedAddressParams(shared), ...added].filter(({ network }) => isNetwork(network));
}

const subnetParam = (network: string): Path => ['_param', networkParam(network, 'subnet')];

function readAddresses(pillar: Value, { interfaces }: HostSpec): OwnAddress[] {
  const found: OwnAddress[] = [];
  for (const device of interfaces.filter(({ isEnabled }) => isEnabled))
    for (const { address, subnet } of addressingsOf(device))
      if (address)
        found.push({
          value: address.value,
          path: address.path,
          subnet: subnet?.value,
          device: device.name,
          network: undefined,
        });
  for (const { param, network } of addressParams(dig(pillar, '_param'))) {
    const address = addressAt(pillar, ['_param', param]);
    if (!address) continue;
    const index = found.findIndex(({ value }) => value === address.value);
    const held = found[index];
    // With a single NIC the deploy address is only another name for the control address.
    if (held)
      found[index] = { ...held, network: network === 'control' ? network : (held.network ?? network) };
    else {
      const subnet =
        subnetOf(address.value, textOf(dig(pillar, '_param', networkParam(network, 'netmask')))) ??
        subnetOf(address.value, cidrAt(pillar, subnetParam(network))?.value.prefix.toString());
      found.push({ subnet, network, ...address });
    }
  }
  return found.filter(({ value }) => !isLocal(value));
}

function readStatedSubnets(pillar: Value, { addresses }: HostSpec): HostSpec['statedSubnets'] {
  const subnets = new Map<string, Sourced<Cidr>>();
  for (const network of [...usualNetworks, ...addresses.map((each) => each.network)]) {
    if (network === undefined || subnets.has(network)) continue;
    const subnet = cidrAt(pillar, subnetParam(network));
    if (subnet) subnets.set(network, subnet);
  }
  return subnets;
}

function readGateways({ interfaces, segmentRoutes }: HostSpec): Gateway[] {
  const gateways: Gateway[] = [];
  for (const owner of interfaces.filter(({ isEnabled }) => isEnabled)) {
    for (const { gateway } of addressingsOf(owner)) if (gateway) gateways.push({ owner, ...gateway });
    for (const { name, gateway } of owner.routes)
      if (gateway) gateways.push({ value: gateway.value, path: gateway.path, owner, route: name });
  }
  return gateways.concat(segmentRoutes.map(({ gateway }) => gateway));
}

function readNameservers(pillar: Value, { interfaces }: HostSpec): Sourced<string>[] {
  const listAt = (list: Path): Sourced<string>[] =>
    itemPaths(pillar, list).map((path) => ({ value: pythonStr(dig(pillar, ...path) ?? null), path }));
  const resolv = ['linux', 'network', 'resolv', 'dns'];
  if (dig(pillar, ...resolv)) return listAt(resolv);
  // resolvconf, which joins the lists of the interfaces, drops repeats.
  return interfaces
    .flatMap(({ path }) => listAt([...path, 'name_servers']))
    .filter(({ value }, index, all) => all.findIndex((other) => other.value === value) === index);
}

function readHostEntries(pillar: Value): HostEntry[] {
  return entryPaths(pillar, ['linux', 'network', 'host']).map((entry) => ({
    names: itemPaths(pillar, [...entry, 'names']).flatMap((path) => textOf(dig(pillar, ...path)) ?? []),
    address: addressAt(pillar, [...entry, 'address']),
  }));
}

/** Reads `linux:system`, `linux:network` and the parameters that give a node's addresses. */
export const hostReaders: PartReaders<HostSpec> = {
  hostname: (pillar) => textAt(pillar, ['linux', 'system', 'name']),
  domain: (pillar) =>
    textAt(pillar, ['_param', 'cluster_domain']) ?? textAt(pillar, ['linux', 'system', 'domain']),
  interfaces: readInterfaces,
  interfacesPath: () => interfacesKey,
  addresses: readAddresses,
  statedSubnets: readStatedSubnets,
  rack: (pillar) => [textAt(pillar, ['_param', rackParam])].find((name) => name?.value),
  segments: readSegments,
  segmentRoutes: readSegmentRoutes,
  gateways: (_, spec) => readGateways(spec),
  nameservers: readNameservers,
  hostEntries: readHostEntries,
};
