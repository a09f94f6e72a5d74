import type { CheckedNode, Family } from '../../findings/checked-node';
import type { Address } from '../../net/address';
import { isLocal } from '../../net/special-ranges';
import { parseCidr, type Subnet, subnetAround } from '../../net/subnet';
import { networkOfParam } from '../../project/network-names';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import { addressOf, type Interface, prefixOfNetmask } from './interfaces';

/** An address that a node takes. */
export interface OwnAddress {
  readonly address: Address;
  readonly path: Path;
  readonly subnet: Subnet | undefined;
  /** The device that holds it. Without one, only a parameter such as `deploy_address` tells of it. */
  readonly device?: string;
  /** The network's name in the parameters, such as `control`. */
  readonly network?: string;
}

export interface Vip {
  readonly address: Address;
  readonly path: Path;
  readonly device: string | undefined;
  readonly routerId: string | undefined;
  readonly instancePath: Path;
}

const instancesPath = ['keepalived', 'cluster', 'instance'];
const paramsByFamily = new WeakMap<Family, [param: string, network: string][]>();
const addressesByNode = new WeakMap<CheckedNode, OwnAddress[]>();

function addressParams(node: CheckedNode): [string, string][] {
  const params = node.value(['_param']);
  if (!isMapping(params)) return [];
  const isNetwork = (network: string): boolean =>
    ['control', 'deploy', 'tenant'].includes(network) ||
    ['subnet', 'netmask'].some((part) => params.has(`${network}_network_${part}`));
  return [...params.keys()].flatMap((name): [string, string][] => {
    const network = networkOfParam(String(name));
    return network !== undefined && isNetwork(network) ? [[String(name), network]] : [];
  });
}

function readAddresses(node: CheckedNode): OwnAddress[] {
  const found: OwnAddress[] = [];
  for (const { address, subnet, name, path, isEnabled } of node.interfaces) {
    if (address !== undefined && isEnabled)
      found.push({ address, subnet, device: name, path: [...path, 'address'] });
  }
  const params = paramsByFamily.get(node.kind.family) ?? addressParams(node);
  paramsByFamily.set(node.kind.family, params);
  for (const [param, network] of params) {
    const address = addressOf(node.value(['_param', param]));
    if (address === undefined) continue;
    const index = found.findIndex((own) => own.address === address);
    const held = found[index];
    // With a single NIC the deploy address is only another name for the control address.
    if (held) found[index] = network === 'control' ? { ...held, network } : { network, ...held };
    else {
      const prefix =
        prefixOfNetmask(node.value(['_param', `${network}_network_netmask`])) ??
        parseCidr(node.text(['_param', `${network}_network_subnet`]))?.prefix;
      const subnet = prefix === undefined ? undefined : subnetAround(address, prefix);
      found.push({ address, subnet, network, path: ['_param', param] });
    }
  }
  return found.filter(({ address }) => !isLocal(address));
}

export function ownAddresses(node: CheckedNode): readonly OwnAddress[] {
  const addresses = addressesByNode.get(node) ?? readAddresses(node);
  addressesByNode.set(node, addresses);
  return addresses;
}

/** The shared addresses that keepalived may put on a node. */
export function vipsOf(node: CheckedNode): Vip[] {
  if (node.value(['keepalived', 'cluster', 'enabled']) === false) return [];
  return entriesOf(node.value(instancesPath)).flatMap(([name, instance]) => {
    if (dig(instance, 'enabled') === false) return [];
    const instancePath = [...instancesPath, name];
    const several = node
      .items([...instancePath, 'addresses'])
      .map((_, index) => [...instancePath, 'addresses', index]);
    const device = node.text([...instancePath, 'interface']);
    const routerId = textOf(dig(instance, 'virtual_router_id'));
    return [[...instancePath, 'address'], ...several].flatMap((path) => {
      const address = addressOf(node.text(path)?.split('/')[0]);
      return address === undefined ? [] : { address, path, device, routerId, instancePath };
    });
  });
}

export interface Gateway {
  readonly address: Address;
  readonly path: Path;
  readonly owner: Interface;
  /** The route whose next hop it is. Undefined for a default gateway. */
  readonly route?: string;
}

export function gatewaysOf(node: CheckedNode): Gateway[] {
  const gateways: Gateway[] = [];
  for (const owner of node.interfaces) {
    const add = (settings: Value, route?: string): void => {
      const address = addressOf(dig(settings, 'gateway'));
      const path = [...owner.path, ...(route === undefined ? [] : ['route', route]), 'gateway'];
      if (address !== undefined && owner.isEnabled) gateways.push({ address, path, owner, route });
    };
    add(owner.settings);
    for (const [name, route] of entriesOf(dig(owner.settings, 'route'))) add(route, name);
  }
  return gateways;
}
