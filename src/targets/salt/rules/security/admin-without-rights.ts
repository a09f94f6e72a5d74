import type { CheckedNode } from '../../../../findings/checked-node';
import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { shown } from '../../../../findings/wording';
import { entriesOf, fromPlain, textOf } from '../../../../yaml/plain';
import { dig } from '../../../../yaml/value';
import { detectFormula } from '../../render/detect';
import { apiServerFlag, apiServers, controlPlace } from '../control-plane';
import { straySecrets } from '../stray-secrets';

const roles = ['kubernetes', 'control', 'role'];
const binding = {
  set: ['parameters', ...roles, 'cluster-admin', 'binding', 'admin-user'],
  value: fromPlain({ subject: { admin: { kind: 'User', name: '${kubernetes:master:admin:username}' } } }),
};

function isBound(node: CheckedNode, user: string): boolean {
  return entriesOf(node.value(roles))
    .filter(([, role]) => dig(role, 'enabled') !== false)
    .flatMap(([, role]) => entriesOf(dig(role, 'binding')))
    .flatMap(([, each]) => entriesOf(dig(each, 'subject')))
    .some(
      ([key, subject]) => dig(subject, 'kind') === 'User' && (textOf(dig(subject, 'name')) ?? key) === user,
    );
}

export default {
  id: 'admin-without-rights',
  severity: 'warning',
  explanation:
    'Under RBAC the formula gives its admin user a password and no role. Bind one, but only once no other node holds that password.',
  example: 'parameters:\n  kubernetes:\n    control:\n      ~role: {}',

  *checkCluster({ project, samples }) {
    for (const node of apiServers(samples)) {
      const user = node.text(['kubernetes', 'master', 'admin', 'username']);
      const modes =
        node.text(apiServerFlag('authorization-mode')) ?? node.text(['kubernetes', 'master', 'auth', 'mode']);
      // Formula 2017.09 can neither turn RBAC on nor bind a role.
      if (!user || !modes?.includes('RBAC') || modes.includes('AlwaysAllow')) continue;
      if (detectFormula(node.pillar) === '2017.09' || samples.some((each) => isBound(each, user))) continue;
      const isExposed = straySecrets(project, samples).some(({ name }) =>
        name.startsWith('kubernetes_admin_'),
      );
      yield {
        message: `The user ${shown(user)} has no role, so the API server refuses all that it asks.${isExposed ? ' Take its password off the other nodes before you give it one.' : ''}`,
        place: controlPlace(project),
        nodes: node.kind.nodes,
        fix: isExposed ? undefined : ({ file }) => editFix(`Make ${user} a cluster-admin`, file, binding),
      };
    }
  },
} satisfies Rule;
