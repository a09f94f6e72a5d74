import type { Scope } from '../../spec/cluster-node';
import { useQuery } from '../../store/use-query';
import { useRoute } from '../route/route';

/**
 * The scope in the address bar. Interfaces belong to roles, so a link to one that names only a node
 * means that node's role, and a usual role that no node has gives way to another. Undefined until
 * that role is known.
 */
export function useHostScope(usual: Scope): Scope | undefined {
  const { scope, node, field } = useRoute();
  const isLinked = !scope && node !== undefined && field?.startsWith('linux:network:interface') === true;
  const isOpen = isLinked || (!scope && usual.kind === 'role');
  const previewed = isLinked ? node : undefined;
  const { data, error } = useQuery('scopeChoices', { scope: usual, previewed }, { enabled: isOpen });
  if (!isOpen || error) return scope ?? usual;
  if (!data?.node) return data && usual;
  const { role, name } = data.node;
  return role === 'other' ? { kind: 'node', node: name } : { kind: 'role', role };
}
