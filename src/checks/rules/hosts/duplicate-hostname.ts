import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';

const namePathOfNode = ['linux', 'system', 'name'];

export default {
  id: 'duplicate-hostname',
  severity: 'error',
  explanation:
    'The kubelet registers under the bare hostname, so two nodes with one name are one node to Kubernetes.',
  example:
    '# in nodes/_generated/cmp02.demo.local.yml\nparameters:\n  linux:\n    system:\n      name: cmp01',

  *checkCluster({ machines }) {
    const first = new Map<string, CheckedNode>();
    for (const node of machines) {
      const name = node.text(namePathOfNode);
      const other = name === undefined ? undefined : first.get(name);
      if (name !== undefined && !other) first.set(name, node);
      if (!other) continue;
      const nodes =
        node.name.startsWith(`${name}.`) && !other.name.startsWith(`${name}.`)
          ? [other, node]
          : [node, other];
      yield {
        message: `${other.name} and ${node.name} both have the hostname ${name}, so each takes the other’s place.`,
        path: namePathOfNode,
        nodes,
      };
    }
  },
} satisfies Rule;
