import { readField } from '../../../edit/fields/read-field';
import type { Project } from '../../../project/project';
import { type RoleKey, wholeCluster } from '../../../spec/setting';

/** The first key, and those others that hold the same value now and so should go on doing so. */
export function agreeingKeys(project: Project, first: RoleKey, ...others: RoleKey[]): RoleKey[] {
  const valueAt = (key: RoleKey): unknown => readField(project, wholeCluster, [key]).value;
  const value = valueAt(first);
  return [first, ...others.filter((other) => value !== undefined && valueAt(other) === value)];
}
