import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { groupBy } from '../../../spec/group-by';

export default {
  id: 'duplicate-hostname',
  severity: 'error',
  explanation:
    'The kubelet registers under the bare hostname, so two nodes with one name are one node to Kubernetes.',
  example:
    '# in nodes/_generated/cmp02.demo.local.yml\nparameters:\n  linux:\n    system:\n      name: cmp01',

  *checkCluster({ machines }) {
    for (const [name, [first, ...others]] of groupBy(machines, ({ spec }) => spec.hostname?.value)) {
      const isNamedSo = (node: CheckedNode): boolean => node.name.startsWith(`${name}.`);
      for (const node of name === undefined ? [] : others) {
        yield {
          message: `${first.name} and ${node.name} both have the hostname ${name}, so each takes the other’s place.`,
          path: node.spec.hostname?.path,
          nodes: isNamedSo(node) && !isNamedSo(first) ? [first, node] : [node, first],
        };
      }
    }
  },
} satisfies Rule;
