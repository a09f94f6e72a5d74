import type { Project } from '../../project/project';
import type { ClusterNode, Scope } from '../../spec/cluster-node';

export interface ScopeChoices {
  readonly groups: readonly string[];
  /** The scope's node, or the one to start with when the user narrows the scope to one. */
  readonly node: ClusterNode | undefined;
}

export function scopeChoices(project: Project, args: { scope: Scope; previewed?: string }): ScopeChoices {
  const { scope, previewed } = args;
  const name = scope.kind === 'node' ? scope.node : previewed;
  const named = name === undefined ? undefined : project.findNode(name);
  const fallback = scope.kind === 'node' ? undefined : (project.sampleNode(scope) ?? project.nodes[0]);
  return { groups: project.groups, node: named ?? fallback };
}
