import type { Rule } from '../../../../findings/rule';
import { formatCidr } from '../../../../net/subnet';

const proxy = ['docker', 'host', 'proxy', 'enabled'];
const ipip = ['_param', 'calico_ipip_mode'];

export default {
  id: 'beyond-the-formulas',
  severity: 'warning',
  explanation:
    'The formulas give containerd no proxy, and Calico no BGP peers. So Calico without IP-in-IP reaches only the nodes of one subnet, unless you add the peers with calicoctl.',
  example:
    'parameters:\n  docker:\n    host:\n      proxy:\n        enabled: true\n  kubernetes:\n    common:\n      containerd:\n        enabled: true',

  *checkSettings(node) {
    if (node.isOn(proxy) && node.spec.runtime === 'containerd')
      yield {
        message:
          'The formulas give the proxy to Docker alone, so containerd, which runs the pods, pulls without it.',
        path: proxy,
      };
  },

  *checkCluster({ machines }) {
    const routed = machines.filter(
      (node) => node.text(ipip) === 'Never' && node.kind.nodes[0]?.spec.engines[0]?.engine.id === 'calico',
    );
    const subnets = new Set(
      routed.flatMap(({ spec }) =>
        spec.addresses.flatMap(({ network, subnet }) =>
          network === 'control' && subnet ? formatCidr(subnet) : [],
        ),
      ),
    );
    const [first, second] = subnets;
    if (second)
      yield {
        message: `Calico’s nodes are on ${first} and ${second}, and the formula cannot peer them with the switches. Set IP-in-IP to CrossSubnet, or add the peers with calicoctl.`,
        path: ipip,
        nodes: routed,
      };
  },
} satisfies Rule;
