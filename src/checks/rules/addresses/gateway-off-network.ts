import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { type Address, formatAddress } from '../../../net/address';
import { contains, formatCidr, type Subnet } from '../../../net/subnet';
import { type Gateway, gatewaysOf } from '../../facts/addresses';

export default {
  id: 'gateway-off-network',
  severity: 'error',
  explanation:
    'A default gateway, or the next hop of a route, must lie in the network of the interface that has it.',
  example: 'parameters:\n  _param:\n    deploy_network_gateway: 10.11.0.1',

  *checkCluster({ machines }) {
    const offLink: { node: CheckedNode; gateway: Gateway; subnet: Subnet }[] = [];
    const reachable = new Set<Address>();
    for (const node of machines) {
      for (const gateway of gatewaysOf(node)) {
        const { subnet, isDynamic } = gateway.owner;
        if (!subnet || isDynamic || formatAddress(gateway.address) === '0.0.0.0') continue;
        if (contains(subnet, gateway.address)) reachable.add(gateway.address);
        else offLink.push({ node, gateway, subnet });
      }
    }
    for (const { node, gateway, subnet } of offLink) {
      const { address, owner, route, path } = gateway;
      const effect = route === undefined ? 'the interface fails to come up' : `the route ${route} is refused`;
      // Where other nodes reach this gateway, it is this node's address that is wrong.
      const isGatewaySound =
        reachable.has(address) &&
        !node.interfaces.some((each) => each.subnet && contains(each.subnet, address));
      const own = isGatewaySound ? ` (${formatAddress(owner.address ?? 0n)})` : '';
      yield {
        message: `The gateway ${formatAddress(address)} is outside ${formatCidr(subnet)}, the network of ${owner.name}${own}, so ${effect}.`,
        path: isGatewaySound ? [...owner.path, 'address'] : path,
        related: [[...owner.path, 'netmask']],
        nodes: [node],
      };
    }
  },
} satisfies Rule;
