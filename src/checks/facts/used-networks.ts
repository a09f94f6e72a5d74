import type { CheckedCluster } from '../../findings/rule';
import type { Address } from '../../net/address';
import { contains, type Subnet, usualSubnet } from '../../net/subnet';
import { onceEach } from '../../project/once-each';
import type { OwnAddress } from '../../spec/node-spec';
import { holds } from '../../spec/sourced';
/** A network that nodes have addresses on, whether or not the parameters name it. */
interface UsedNetwork {
  readonly label: string;
  readonly subnet: Subnet;
  /** No netmask is known, so `subnet` is the /24 around the addresses in use. */
  isAssumed: boolean;
  readonly addresses: Address[];
}

export const usedNetworks = onceEach(({ machines }: CheckedCluster): UsedNetwork[] => {
  const networks = new Map<bigint, UsedNetwork>();
  // The Salt master comes first, and often has one address for both networks, so the others name them.
  for (const { spec, listing } of machines.toReversed()) {
    const master = spec.masterAddress;
    // The Salt master's own deploy address is often on no interface that the model describes.
    const isLeftOut = master && listing.role === 'master' && !holds(spec.addresses, master.value);
    const addresses: readonly OwnAddress[] = isLeftOut ? [...spec.addresses, master] : spec.addresses;
    for (const { value, subnet: given, network, device } of addresses) {
      const subnet = given ?? usualSubnet(value);
      const id = subnet.first * 256n + BigInt(subnet.prefix);
      let found = networks.get(id);
      if (!found) {
        const isMasters = value === master?.value;
        const name = isMasters ? 'deploy' : network;
        const usual = name ? `the ${name} network` : `the network of ${device}`;
        const isSecond = isMasters && [...networks.values()].some(({ label }) => label === usual);
        const label = isSecond ? 'the Salt master’s deploy network' : usual;
        networks.set(id, (found = { label, subnet, isAssumed: true, addresses: [] }));
      }
      found.addresses.push(value);
      if (given) found.isAssumed = false;
    }
  }
  return [...networks.values()];
});

/** The network that holds an address: one whose netmask is known, where there is one. */
export function subnetHolding(cluster: CheckedCluster, address: Address): Subnet | undefined {
  const around = usedNetworks(cluster).filter(({ subnet }) => contains(subnet, address));
  return (around.find(({ isAssumed }) => !isAssumed) ?? around[0])?.subnet;
}
