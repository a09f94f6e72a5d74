import { placeIn } from '../../../../edit/sources';
import type { Rule } from '../../../../findings/rule';

const path = ['salt', 'master', 'accept_policy'];

export default {
  id: 'auto-accepted-minions',
  severity: 'warning',
  explanation:
    'A Salt master that accepts every key lets any machine that reaches it become a minion, and the CA signs whatever a minion asks for, an administrator’s certificate included. MCP’s system layer sets this.',
  example: '# in infra/config.yml\nparameters:\n  salt:\n    master:\n      accept_policy: auto_accept',

  *checkCluster({ project, samples }) {
    const file = project.roleFile('master');
    for (const node of samples) {
      const policy = node.text(path);
      if (!file || (policy !== 'auto_accept' && policy !== 'open_mode')) continue;
      yield {
        message: `With accept_policy ${policy}, any machine that reaches the Salt master can join and get certificates.`,
        place: placeIn(project, file, ['parameters', ...path]),
        nodes: node.kind.nodes,
        fix: () => ({
          label: 'Accept keys by hand',
          apply(draft) {
            draft.edit(file, { set: ['parameters', ...path], value: 'preseed' });
            draft.note('A new node now waits until you accept its key with salt-key.');
          },
        }),
      };
    }
  },
} satisfies Rule;
