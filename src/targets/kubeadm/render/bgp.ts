import { type Address, familyOf, parseAddress } from '../../../net/address';
import { parseCidrs } from '../../../net/ranges';
import { type Cidr, formatCidr } from '../../../net/subnet';
import { networkParam } from '../../../project/network-names';
import type { OwnAddress } from '../../../spec/node-spec';
import type { PillarKey } from '../../../spec/pillar-key';
import { addressAt } from '../../../spec/sourced';
import { textOf } from '../../../yaml/plain';
import { readHost } from '../../linux/host-spec';
import { itemsIn, type Reading } from './reading';
import type { Tree } from './tree';

export interface Router {
  readonly key: PillarKey;
  readonly address: Address;
}

export const usesBgp = (reading: Reading): boolean => reading.key('kubeadm:bgp:enabled').isTrue();

export function podRanges(reading: Reading): Cidr[] {
  return parseCidrs(textOf(reading.key('kubeadm:cluster:networking:podSubnet').value));
}

/** The node's addresses in the cluster, from which it peers. */
export function peeringAddresses({ pillar }: Reading): OwnAddress[] {
  const own = ['address', 'address6'].map((name) => addressAt(pillar, ['kubeadm', 'node', name])?.value);
  return readHost(pillar).addresses.filter(({ value }) => own.includes(value));
}

function gatewaysOf(reading: Reading): Router[] {
  return peeringAddresses(reading).flatMap(({ network }) => {
    const gateway = network && addressAt(reading.pillar, ['_param', networkParam(network, 'gateway')]);
    return gateway ? { key: reading.key(gateway.path.join(':')), address: gateway.value } : [];
  });
}

export function peersOf(reading: Reading): Router[] {
  const given = itemsIn(reading.key('kubeadm:bgp:peers')).flatMap((key) => {
    const address = parseAddress(textOf(key.value));
    if (address === undefined) key.fail('is not an address');
    return address === undefined ? [] : { key, address };
  });
  return given.length > 0
    ? [...new Map(given.map((peer) => [peer.address, peer])).values()]
    : gatewaysOf(reading);
}

/**
 * The routes of a device to other nodes' pods, which would otherwise take the default route, perhaps on another
 * network. Cilium learns no routes, and Calico only those that the switch passes on.
 */
export function podRoutes(reading: Reading, device: string): Tree[] {
  if (!usesBgp(reading) || peeringAddresses(reading)[0]?.device !== device) return [];
  const routers = [...gatewaysOf(reading), ...peersOf(reading)];
  return podRanges(reading).flatMap((range) => {
    const router = routers.find(({ address }) => familyOf(address) === familyOf(range.first));
    const to = reading.key('kubeadm:bgp:enabled').withValue(formatCidr(range));
    return router ? { to, via: router.key } : [];
  });
}
