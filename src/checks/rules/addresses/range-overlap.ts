import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { contains, formatCidr, overlaps } from '../../../net/subnet';
import { hostNetworks, servingRanges } from '../../facts/ranges';

// From the hardest to move to the easiest.
const effects = {
  'service range': 'services may get addresses that are in use there',
  'pod range': 'pods may get addresses that are in use there',
  'public range': 'services may get public addresses that are in use there',
  'Docker bridge': 'the node sends traffic for those addresses to docker0',
};

const order = Object.keys(effects);

export default {
  id: 'range-overlap',
  severity: 'warning',
  explanation:
    'The networks of the hosts, the pod range, the service range and Docker’s bridge must be apart. A network whose netmask the model does not give counts only with the addresses in use.',
  example: 'parameters:\n  _param:\n    calico_private_network: 10.254.0.0',

  *checkCluster(cluster) {
    const sound = cluster.samples.filter((node) => node.isSound);
    const clusterWide = sound
      .filter((node) => node.listing.role === 'control')
      .slice(0, 1)
      .flatMap(servingRanges);
    for (const node of sound) {
      const { nodes } = node.kind;
      const own = servingRanges(node);
      for (const range of own) {
        const start = `The ${range.kind} ${range.text} overlaps`;
        const common = { path: range.path, nodes, part: (piece: string) => piece.includes('.') };
        // Each pair is told once, on the range that is easier to move.
        const rivals = (node.listing.role === 'control' ? own : clusterWide).filter(
          ({ kind }) => order.indexOf(kind) < order.indexOf(range.kind),
        );
        for (const other of rivals.filter(({ cidr }) => overlaps(cidr, range.cidr))) {
          yield {
            ...common,
            message: `${start} the ${other.kind} ${other.text}, so ${effects[range.kind]}.`,
            related: [other.path],
            cause: other.kind,
          };
        }
        const networks = hostNetworks(cluster).filter(({ isAssumed, addresses, subnet }) =>
          isAssumed
            ? addresses.some((address) => contains(range.cidr, address))
            : overlaps(subnet, range.cidr),
        );
        if (networks.length === 0) continue;
        const names = listed(networks.map(({ label, subnet }) => `${label} ${formatCidr(subnet)}`));
        yield { ...common, message: `${start} ${names}, so ${effects[range.kind]}.`, cause: 'hosts' };
      }
      for (const [index, { subnet, name, path, address }] of node.interfaces.entries()) {
        const other = node.interfaces
          .slice(0, index)
          .find((each) => each.subnet && subnet && each.address !== address && overlaps(each.subnet, subnet));
        if (
          !subnet ||
          !other?.subnet ||
          name.includes(':') ||
          !other.isEnabled ||
          node.value([...path, 'enabled']) === false
        )
          continue;
        yield {
          message: `The network ${formatCidr(subnet)} of ${name} overlaps ${formatCidr(other.subnet)} of ${other.name}, so replies may leave by the wrong interface.`,
          path: [...path, subnet.prefix < other.subnet.prefix ? 'netmask' : 'address'],
          nodes: nodes.filter((peer) => peer.interfaces[index]?.subnet?.first === subnet.first),
        };
      }
    }
  },
} satisfies Rule;
