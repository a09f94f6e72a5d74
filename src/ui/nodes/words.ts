import type { GroupRow } from '../../views/node-table';
import type { NodeAddresses } from '../../project/node-addresses';
import type { FormField } from './form-dialog';

export function networkTitle(network: string): string {
  return network.charAt(0).toUpperCase() + network.slice(1);
}

export function describeAddresses(addresses: NodeAddresses): string {
  return Object.entries(addresses)
    .map(([network, address]) => `${network} ${address}`)
    .join(', ');
}

/** Asked wherever control nodes are added. Neither answer is safe to assume. */
export const runningField = {
  name: 'running',
  label: 'Cluster already runs',
  help: 'If it does, a new control node joins its etcd instead of founding another.',
  choices: [
    { value: '', label: 'Choose…' },
    { value: 'yes', label: 'Yes, it is deployed' },
    { value: 'no', label: 'No, not yet' },
  ],
  problem: (text: string) => (text === '' ? 'Say whether the cluster already runs.' : undefined),
} satisfies FormField;

/** A choice of group, where there is any. */
export function groupField(groups: readonly GroupRow[]): FormField[] {
  const choices = [{ value: '', label: 'None' }, ...groups.map(({ name }) => ({ value: name, label: name }))];
  const help = 'The group whose settings apply on top of the role’s.';
  return groups.length > 0 ? [{ name: 'group', label: 'Group', help, choices }] : [];
}
