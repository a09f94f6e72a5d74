import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { splitAddresses } from '../../facts/split-addresses';

export default {
  id: 'vip-across-segments',
  severity: 'error',
  explanation:
    'VRRP moves an address within one subnet, and no router follows it into another. Control nodes in racks with their own subnets need a load balancer: on each node’s loopback, or the site’s. The Salt formulas have neither, so there they must share a subnet.',
  example:
    '# in kubernetes/racks/r3.yml, which one control node is in\nparameters:\n  _param:\n    control_network_subnet: 10.20.3.0/24',

  *checkCluster(cluster) {
    for (const [address, holders] of splitAddresses(cluster)) {
      const [{ node, vip }] = holders;
      const subnets = listed([...new Set(holders.map(({ cidr }) => cidr))]);
      const { spanSegments } = node.target;
      const canSpan = spanSegments && node.spec.api.address?.value === address;
      const advice = canSpan ? 'Choose another load balancer' : 'Put them on one subnet';
      yield {
        message: `The nodes that share the VIP ${formatAddress(address)} are on ${subnets}, and it can only be reached in one. ${advice}.`,
        path: vip.path,
        nodes: holders.map((each) => each.node),
        fix: canSpan
          ? () => ({ label: 'Use an HAProxy on each node’s loopback', apply: spanSegments })
          : undefined,
      };
    }
  },
} satisfies Rule;
