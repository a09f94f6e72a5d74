import type { Rule } from '../../../findings/rule';
import { familyOf, formatAddress, parseAddress } from '../../../net/address';
import { isLinkLocal } from '../../../net/special-ranges';
import { contains, formatCidr } from '../../../net/subnet';
import { addressingFor, interfaceReaching } from '../../../spec/interface';
import type { Gateway } from '../../../spec/node-spec';

const noGateway = parseAddress('0.0.0.0');

export default {
  id: 'gateway-off-network',
  severity: 'error',
  explanation:
    'A default gateway, or the next hop of a route, must lie in the network of the interface that has it. In IPv6 it may be a link-local address instead.',
  example: 'parameters:\n  _param:\n    deploy_network_gateway: 10.11.0.1',

  *checkCluster({ machines }) {
    const isOnLink = ({ value, owner }: Gateway): boolean =>
      !owner.isDynamic && interfaceReaching([owner], value) !== undefined;
    const reachable = new Set(
      machines.flatMap(({ spec }) => spec.gateways.filter(isOnLink).map(({ value }) => value)),
    );
    for (const node of machines) {
      for (const { value, path, owner, route } of node.spec.gateways) {
        const { address, subnet } = addressingFor(owner, value);
        if (address && isLinkLocal(value) && familyOf(address.value) === 6) continue;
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
