import type { CheckedNode } from '../../findings/checked-node';
import type { CheckedCluster } from '../../findings/rule';
import type { Address } from '../../net/address';
import { formatCidr } from '../../net/subnet';
import { onceEach } from '../../project/once-each';
import { groupBy } from '../../spec/group-by';
import type { VirtualAddress } from '../../spec/node-spec';
import { subnetCarrying } from '../../spec/virtual-address';

interface Holder {
  readonly node: CheckedNode;
  readonly vip: VirtualAddress;
  readonly cidr: string;
}

/** The virtual addresses whose nodes are on several segments. A node outside its own segment is a slip instead. */
export const splitAddresses = onceEach(
  ({ machines }: CheckedCluster): Map<Address, [Holder, ...Holder[]]> => {
    const holders = machines.flatMap((node) =>
      node.spec.virtualAddresses.flatMap((vip) => {
        const subnet = subnetCarrying(node.spec, vip);
        const isStated = [...node.spec.statedSubnets.values()].some(
          ({ value }) => value.first === subnet?.first,
        );
        return subnet && isStated ? { node, vip, cidr: formatCidr(subnet) } : [];
      }),
    );
    const byAddress = [...groupBy(holders, ({ vip }) => vip.value)];
    return new Map(byAddress.filter(([, all]) => all.some(({ cidr }) => cidr !== all[0].cidr)));
  },
);
