import type { Question } from '../edit/fields/form';

/** The roles for people that every cluster has, from the narrowest to the widest. */
export const usualRoles = ['view', 'edit', 'admin', 'cluster-admin'];

export const groupQuestions: readonly Question[] = [
  {
    id: 'group',
    label: 'Group',
    help: 'Its name in the provider’s tokens, without the prefix.',
    input: { kind: 'text', format: 'group' },
  },
  {
    id: 'role',
    label: 'Role',
    help: 'The ClusterRole that it has in the whole cluster.',
    input: { kind: 'text', format: 'role', suggestions: usualRoles },
    initial: 'view',
  },
];
