import { placeIn } from '../../../../edit/sources';
import type { Rule } from '../../../../findings/rule';
import { confineSecrets } from '../confine-secrets';
import { straySecrets } from '../stray-secrets';

export default {
  id: 'secret-on-other-nodes',
  severity: 'warning',
  explanation:
    'A minion reads its whole pillar, so whoever takes over a node learns every secret in the classes that it includes. A secret belongs in a class that only its users include.',
  example: '# in kubernetes/init.yml\nparameters:\n  _param:\n    kubernetes_admin_password: Xk29fTq81mZp',

  *checkCluster({ project, samples }) {
    if (samples.some(({ kind }) => kind.isIncomplete)) return;
    const strays = straySecrets(project, samples);
    const first = strays.find(({ name }) => name === 'kubernetes_admin_password') ?? strays[0];
    if (!first) return;
    const holders = samples.filter((node) => strays.some((each) => each.holders.includes(node)));
    const others = strays.length - 1;
    // Secrets refer to each other, so they can only move together.
    yield {
      message: `${first.name} is in the pillar of nodes that do not use it${others > 0 ? `, and so ${others > 1 ? `are ${others} more secrets` : 'is one more secret'}` : ''}.`,
      place: placeIn(project, first.files.at(-1) ?? '', ['parameters', '_param', first.name]),
      nodes: holders.flatMap(({ kind }) => kind.nodes),
      fix: () => ({
        label: 'Give each secret only to the nodes that use it',
        apply: (draft) => confineSecrets(draft, strays, samples),
      }),
    };
  },
} satisfies Rule;
