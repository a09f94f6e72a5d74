import type { Draft } from '../../../edit/draft';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { clusterSources, paramReference, requireFile } from '../../../edit/sources';
import type { Scope } from '../../../spec/cluster-node';
import type { RoleKey } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { dig } from '../../../yaml/value';
import { removeSecret, secretsFileOf } from './secrets-class';

const cluster: Scope = { kind: 'cluster' };

/** Defines a secret for the control nodes alone, or for every node with a kubelet. */
export function defineSecret(draft: Draft, role: RoleKey['role'], param: string, value: string): void {
  const roles = role === 'control' ? [role] : (['control', 'compute'] as const);
  const users = roles.map((each) => requireFile(draft.project.roleFile(each), `class for ${each} nodes`));
  draft.edit(secretsFileOf(draft, users), { set: ['parameters', '_param', param], value });
}

/** Writes a password that the user typed. A new one is kept as `param`, for the nodes that have the key. */
export function writeCredential(draft: Draft, key: RoleKey, param: string, typed: string): void {
  const value = escapeReferences(typed);
  if (readField(draft.project, cluster, [key]).raw !== undefined)
    return writeField(draft, cluster, [key], value);
  defineSecret(draft, key.role, param, value);
  writeField(draft, cluster, [key], paramReference(param));
}

export function removeCredential(draft: Draft, param: string): void {
  for (const { file, parameters } of clusterSources(draft.project))
    if (dig(parameters, '_param', param) !== undefined) removeSecret(draft, file, param);
}
