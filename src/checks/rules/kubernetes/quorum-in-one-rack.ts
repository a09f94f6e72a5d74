import type { Rule } from '../../../findings/rule';
import { groupBy } from '../../../spec/group-by';

export default {
  id: 'quorum-in-one-rack',
  severity: 'warning',
  explanation:
    'etcd stops when it loses a majority of its members. A site of three racks or more can survive the loss of any one, if none holds half of the control nodes. With two racks one always does.',
  example: '# with nodes in two further racks\nparameters:\n  _param:\n    rack_name: r1',

  *checkCluster({ machines }) {
    const racks = new Set(machines.flatMap(({ spec }) => spec.rack?.value ?? []));
    if (racks.size < 3) return;
    const members = machines.filter(({ spec: { etcd } }) => etcd && !etcd.isProxy);
    for (const [rack, nodes] of groupBy(members, ({ spec }) => spec.rack?.value)) {
      if (rack === undefined || 2 * nodes.length < members.length) continue;
      const share =
        members.length === 1 ? 'etcd’s only member' : `${nodes.length} of etcd’s ${members.length} members`;
      yield {
        message: `Rack ${rack} holds ${share}, so the cluster’s API stops when that rack does. Spread the control nodes over three racks.`,
        path: nodes[0].spec.rack?.path,
        nodes,
      };
    }
  },
} satisfies Rule;
