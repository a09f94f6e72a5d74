import type { Prompt } from '../../spec/input';
import type { Presentation } from '../../targets/presentation';
import type { GroupRow, NodeTable } from '../../views/node-table';
import { choicesOf } from '../controls/inputs';
import type { FormField } from '../forms/form-dialog';

/** Asked wherever control nodes are added. Neither answer is safe to assume. */
export function runningField({ words: { clusterRuns: help } }: Presentation): (FormField & Prompt)[] {
  const choices = [
    { value: 'yes', label: 'Yes, it is deployed' },
    { value: 'no', label: 'No, not yet' },
  ];
  const problem = (text: string): string | undefined =>
    text ? undefined : 'Say whether the cluster already runs.';
  return help
    ? [
        {
          id: 'running',
          label: 'Cluster already runs',
          help,
          input: { kind: 'choice', choices },
          optional: true,
          placeholder: 'Choose…',
          problem,
        },
      ]
    : [];
}

/** A choice of rack, where there is any. It starts at the rack of the table's last node. */
export function rackField({ racks, rows }: NodeTable): FormField[] {
  const input = { kind: 'choice', choices: choicesOf(racks) } as const;
  const help = 'Its subnets hold the addresses.';
  const initial = rows.at(-1)?.rack;
  return racks.length > 0
    ? [{ id: 'rack', label: 'Rack', help, input, initial, optional: true, placeholder: 'None' }]
    : [];
}

/** A choice of group, where there is any. */
export function groupField(groups: readonly GroupRow[]): FormField[] {
  const input = { kind: 'choice', choices: choicesOf(groups.map(({ name }) => name)) } as const;
  const help = 'The group whose settings apply on top of the role’s.';
  return groups.length > 0
    ? [{ id: 'group', label: 'Group', help, input, optional: true, placeholder: 'None' }]
    : [];
}
