import type { Rule } from '../../../findings/rule';
import { type Address, familyOf, formatAddress, parseAddress } from '../../../net/address';
import { isLinkLocal } from '../../../net/special-ranges';
import { contains, formatCidr } from '../../../net/subnet';
import { addressingFor, interfaceReaching } from '../../../spec/interface';
import type { Gateway } from '../../../spec/node-spec';

const noGateway = parseAddress('0.0.0.0');

const isOnLink = ({ value, owner }: Gateway): boolean =>
  !owner.isDynamic && interfaceReaching([owner], value) !== undefined;

export default {
  id: 'gateway-off-network',
  severity: 'error',
  explanation:
    'A default gateway, or the next hop of a route, must lie in the network of the interface that has it. In IPv6 it may be a link-local address instead.',
  example: 'parameters:\n  _param:\n    deploy_network_gateway: 10.11.0.1',

  *checkCluster({ machines }) {
    let reachable: Set<Address> | undefined;
    for (const node of machines) {
      for (const { value, path, owner, route } of node.spec.gateways) {
        const { address, subnet } = addressingFor(owner, value);
        if (!address || !subnet || owner.isDynamic || value === noGateway || contains(subnet.value, value))
          continue;
        if (isLinkLocal(value) && familyOf(address.value) === 6) continue;
        const effect =
          route === undefined ? 'the interface fails to come up' : `the route ${route} is refused`;
        reachable ??= new Set(
          machines.flatMap(({ spec }) => spec.gateways.filter(isOnLink).map((each) => each.value)),
        );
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
