import { familyOf } from '../../net/address';
import { type Cidr, overlaps } from '../../net/subnet';
import { addressParam, ipv6Side, networkParam } from '../../project/network-names';
import { onceEach } from '../../project/once-each';
import { segmentsParam } from '../../project/racks';
import { patchOf } from '../../reclass/patched-map';
import { byIdentity } from '../../spec/by-identity';
import { addressingFor, isOnlyWayOut, mainRoutes } from '../../spec/interface';
import type { HostSpec, SegmentRoutes } from '../../spec/node-spec';
import { addressAt, cidrAt, itemPaths, type Sourced } from '../../spec/sourced';
import { entriesOf } from '../../yaml/plain';
import { dig, isList, isMapping, type Value } from '../../yaml/value';
import { readInterfaces } from './read-interfaces';

const suffix = segmentsParam('');

const segmentedIn = byIdentity((params) =>
  entriesOf(params).flatMap(([param]) => (param.endsWith(suffix) ? param.slice(0, -suffix.length) : [])),
);

/** By the list, which all nodes share, and then by network. */
const knownLists = onceEach<readonly Value[], Map<string, Sourced<Cidr>[]>>(() => new Map());

function subnetsOf(pillar: Value, network: string): Sourced<Cidr>[] {
  const path = ['_param', segmentsParam(network)];
  const list = dig(pillar, ...path);
  if (!isList(list)) return [];
  const subnets =
    knownLists(list).get(network) ?? itemPaths(pillar, path).flatMap((item) => cidrAt(pillar, item) ?? []);
  knownLists(list).set(network, subnets);
  return subnets;
}

export function readSegments(pillar: Value): HostSpec['segments'] {
  const params = dig(pillar, '_param');
  const networks = isMapping(params) ? patchOf(params).flatMap(segmentedIn) : [];
  return new Map(networks.map((network) => [network, subnetsOf(pillar, network)]));
}

/** The routes that lead to the other segments, where neither a default route nor one of the model's does. */
export function readSegmentRoutes(pillar: Value): SegmentRoutes[] {
  const all = readSegments(pillar);
  if (all.size === 0) return [];
  const devices = readInterfaces(pillar).filter(({ isEnabled }) => isEnabled);
  const stated = mainRoutes(devices).flatMap(({ destination }) => destination?.value ?? []);
  return [...all].flatMap(([base, segments]) =>
    [base, ipv6Side(base)].flatMap((network) => {
      const address = addressAt(pillar, ['_param', addressParam(network)])?.value;
      const via = addressAt(pillar, ['_param', networkParam(network, 'gateway')]);
      if (address === undefined || !via) return [];
      const owner = devices.find((device) => addressingFor(device, address).address?.value === address);
      const own = owner && addressingFor(owner, address).subnet?.value;
      if (!own || isOnlyWayOut(devices, owner, address)) return [];
      const destinations = segments.filter(
        ({ value }) =>
          familyOf(value.first) === familyOf(address) &&
          !overlaps(value, own) &&
          !stated.some(({ first, prefix }) => first === value.first && prefix === value.prefix),
      );
      const gateway = { ...via, owner, route: 'to the other segments' };
      return destinations.length > 0 ? { gateway, destinations } : [];
    }),
  );
}
