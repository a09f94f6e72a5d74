import type { Presentation } from '../../targets/presentation';
import type { GroupRow } from '../../views/node-table';
import type { FormField } from '../forms/form-dialog';

/** Asked wherever control nodes are added. Neither answer is safe to assume. */
export function runningField({ words: { clusterRuns: help } }: Presentation): FormField[] {
  const choices = [
    { value: '', label: 'Choose…' },
    { value: 'yes', label: 'Yes, it is deployed' },
    { value: 'no', label: 'No, not yet' },
  ];
  const problem = (text: string): string | undefined =>
    text ? undefined : 'Say whether the cluster already runs.';
  return help ? [{ name: 'running', label: 'Cluster already runs', help, choices, problem }] : [];
}

/** A choice of group, where there is any. */
export function groupField(groups: readonly GroupRow[]): FormField[] {
  const choices = [{ value: '', label: 'None' }, ...groups.map(({ name }) => ({ value: name, label: name }))];
  const help = 'The group whose settings apply on top of the role’s.';
  return groups.length > 0 ? [{ name: 'group', label: 'Group', help, choices }] : [];
}
