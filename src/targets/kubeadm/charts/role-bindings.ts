import { groupBy } from '../../../spec/group-by';
import type { PillarKey } from '../../../spec/pillar-key';
import { entriesIn, itemsIn, type Reading, requireName, wellFormed } from '../render/reading';
import { issuerOf, signInSetting } from '../render/sign-in';
import type { Members } from '../render/tree';

const apiGroup = 'rbac.authorization.k8s.io';

interface Grant {
  readonly group: PillarKey;
  readonly role: PillarKey;
  readonly namespace?: string;
}

function grantsOf(reading: Reading): Grant[] {
  if (!issuerOf(reading)) return [];
  const prefix = signInSetting(reading, 'prefix')?.text() ?? '';
  return entriesIn(reading.key('kubeadm:signIn:groups')).flatMap(([name, entry]) => {
    requireName(entry, 'group');
    const inNamespaces = entriesIn(entry.at('namespaces'));
    for (const [, key] of inNamespaces) requireName(key, 'namespace');
    const everywhere = itemsIn(entry.at('clusterRoles')).map((key) => [undefined, key] as const);
    return [...everywhere, ...inNamespaces].flatMap(([namespace, key]) => {
      const role = wellFormed(key);
      return role ? { group: entry.withValue(prefix + name), role, namespace } : [];
    });
  });
}

/** The namespaces in which a group has a role. */
export function grantedNamespaces(reading: Reading): string[] {
  return [...new Set(grantsOf(reading).flatMap(({ namespace }) => namespace ?? []))];
}

/** One for each role and place, since a binding's role can never change. */
export function roleBindings(reading: Reading): Members[] {
  const alike = groupBy(grantsOf(reading), ({ role, namespace }) => `${namespace ?? ''} ${role.text()}`);
  return [...alike.values()].flatMap((grants) =>
    grants.slice(0, 1).map(({ role, namespace }) => ({
      apiVersion: `${apiGroup}/v1`,
      kind: namespace === undefined ? 'ClusterRoleBinding' : 'RoleBinding',
      metadata: { name: `sign-in:${role.text()}`, namespace },
      roleRef: { apiGroup, kind: 'ClusterRole', name: role },
      subjects: grants.map(({ group }) => ({ apiGroup, kind: 'Group', name: group })),
    })),
  );
}
