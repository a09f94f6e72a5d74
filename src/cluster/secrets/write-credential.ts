import { escapeReferences } from '../../yaml/edit';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { readField } from '../fields/read-field';
import type { Target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import { paramReference, requireFile } from '../nodes/sources';
import { secretsFile } from './find-secrets';

const cluster: Scope = { kind: 'cluster' };

/** Writes a password that the user typed. A new one goes with the cluster's other secrets, as `param`. */
export function writeCredential(draft: Draft, key: Target, param: string, typed: string): void {
  const value = escapeReferences(typed);
  if (readField(draft.project, cluster, [key]).raw !== undefined)
    return writeField(draft, cluster, [key], value);
  const file = requireFile(secretsFile(draft.project), 'class for its secrets');
  writeField(draft, cluster, [key], paramReference(param));
  draft.edit(file, { set: ['parameters', '_param', param], value });
}

export function removeCredential(draft: Draft, param: string): void {
  const file = secretsFile(draft.project);
  if (file) draft.edit(file, { remove: ['parameters', '_param', param] });
}
