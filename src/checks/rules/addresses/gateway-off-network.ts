import type { Rule } from '../../../findings/rule';
import { formatAddress, parseAddress } from '../../../net/address';
import { contains, formatCidr } from '../../../net/subnet';
import { interfaceReaching } from '../../../spec/interface';
import type { Gateway } from '../../../spec/node-spec';

const noGateway = parseAddress('0.0.0.0');

export default {
  id: 'gateway-off-network',
  severity: 'error',
  explanation:
    'A default gateway, or the next hop of a route, must lie in the network of the interface that has it.',
  example: 'parameters:\n  _param:\n    deploy_network_gateway: 10.11.0.1',

  *checkCluster({ machines }) {
    const isOnLink = ({ value, owner }: Gateway): boolean =>
      !owner.isDynamic && owner.subnet !== undefined && contains(owner.subnet.value, value);
    const reachable = new Set(
      machines.flatMap(({ spec }) => spec.gateways.filter(isOnLink).map(({ value }) => value)),
    );
    for (const node of machines) {
      for (const { value, path, owner, route } of node.spec.gateways) {
        const { address, subnet } = owner;
        if (!address || !subnet || owner.isDynamic || value === noGateway || contains(subnet.value, value))
          continue;
        const effect =
          route === undefined ? 'the interface fails to come up' : `the route ${route} is refused`;
        // Where other nodes reach this gateway, it is this node's address that is wrong.
        const isGatewaySound = reachable.has(value) && !interfaceReaching(node.spec.interfaces, value);
        const own = isGatewaySound ? ` (${formatAddress(address.value)})` : '';
        yield {
          message: `The gateway ${formatAddress(value)} is outside ${formatCidr(subnet.value)}, the network of ${owner.name}${own}, so ${effect}.`,
          path: isGatewaySound ? address.path : path,
          related: [subnet.path],
          nodes: [node],
        };
      }
    }
  },
} satisfies Rule;
