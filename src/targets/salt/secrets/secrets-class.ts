import { classesIn, removeClasses } from '../../../edit/class-list';
import type { Draft } from '../../../edit/draft';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { clusterSources, paramReference, requireFile, sourceOf } from '../../../edit/sources';
import { classOfFile, isSecretsFile } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import { type RoleKey, wholeCluster } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { entriesOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';

/** Defines a secret for the control nodes alone, or for every node with a kubelet. */
export function defineSecret(draft: Draft, role: RoleKey['role'], param: string, value: string): void {
  const roles = role === 'control' ? [role] : (['control', 'compute'] as const);
  const users = roles.map((each) => requireFile(draft.project.roleFile(each), `class for ${each} nodes`));
  draft.edit(secretsFileOf(draft, users), { set: ['parameters', '_param', param], value });
}

/** Writes a password that the user typed. A new one is kept as `param`, for the nodes that have the key. */
export function writeCredential(draft: Draft, key: RoleKey, param: string, typed: string): void {
  const value = escapeReferences(typed);
  if (readField(draft.project, wholeCluster, [key]).raw !== undefined)
    return writeField(draft, wholeCluster, [key], value);
  defineSecret(draft, key.role, param, value);
  writeField(draft, wholeCluster, [key], paramReference(param));
}

export function removeCredential(draft: Draft, param: string): void {
  for (const { file, parameters } of clusterSources(draft.project))
    if (dig(parameters, '_param', param) !== undefined) removeSecret(draft, file, param);
}

// A node reads its whole pillar, so each secret lies in a class that only its users include.

const header = '# Only the nodes that use these secrets include this class. Keep the file private.\n';

function includersOf(project: Project, included: string): string[] {
  return clusterSources(project)
    .map(({ file }) => file)
    .filter((file) => classesIn(project.model.files.get(file)).includes(classOfFile(included)));
}

/** Makes these files, and no others of the cluster, include a class. */
export function setIncluders(draft: Draft, included: string, includers: readonly string[]): void {
  const name = classOfFile(included);
  const present = includersOf(draft.project, included);
  for (const file of present.filter((each) => !includers.includes(each))) removeClasses(draft, file, [name]);
  for (const file of includers.filter((each) => !present.includes(each)))
    draft.edit(file, { append: ['classes'], value: name });
}

/** The file for the secrets that only these classes use. It is made if there is none. */
export function secretsFileOf(draft: Draft, users: readonly string[]): string {
  const { project } = draft;
  const includers = [...new Set(users)].sort();
  const existing = clusterSources(project).find(
    ({ file }) => isSecretsFile(file) && includersOf(project, file).sort().join() === includers.join(),
  );
  if (existing) return existing.file;
  const names = includers.map((file) => classOfFile(file).split('.').at(-1));
  const file = (includers[0] ?? '').replace(/[^/]*$/, `${names.join('-')}/secrets.yml`);
  if (draft.text(file) === undefined) draft.write(file, header);
  setIncluders(draft, file, includers);
  return file;
}

/** Takes a secret out of a file, and the file out of the cluster if it is a secrets file with no other. */
export function removeSecret(draft: Draft, file: string, param: string): void {
  draft.edit(file, { remove: ['parameters', '_param', param] });
  const { parameters } = sourceOf(draft.project, file);
  const isEmpty = entriesOf(parameters).every(([key]) => entriesOf(dig(parameters, key)).length === 0);
  if (!isSecretsFile(file) || !isEmpty || classesIn(draft.text(file)).length > 0) return;
  setIncluders(draft, file, []);
  draft.delete(file);
}
