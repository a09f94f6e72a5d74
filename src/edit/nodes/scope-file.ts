import { ownClassFile, ownClassKindOf } from '../../project/class-names';
import type { Project } from '../../project/project';
import type { ClusterNode, Scope } from '../../spec/cluster-node';
import { parseYaml } from '../../yaml/parse';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import { requireCluster, requireClusterFile, requireFile, requireNode } from '../sources';
import { ownClassName, replaceOwnClass, setOwnClasses } from './node-classes';
import { splitRepeats } from './split-repeat';
import { syncNodeFiles } from './sync-node-files';

/** The file for a scope's own settings, where there is one yet. */
export function findScopeFile(project: Project, scope: Scope): string | undefined {
  if (scope.kind === 'cluster') return project.clusterFile;
  if (scope.kind === 'role') return project.roleFile(scope.role);
  const node = scope.kind === 'node' ? project.findNode(scope.node) : undefined;
  const name =
    scope.kind === 'rack'
      ? scope.rack
      : scope.kind === 'group'
        ? scope.group
        : node && ownClassName(project, node);
  if (name === undefined || project.cluster === undefined) return undefined;
  const file = ownClassFile(project.cluster, ownClassKindOf(scope), name);
  return project.isEditable(file) ? file : undefined;
}

/**
 * The file for a scope's own settings. A node's go into a class, made here and added to its
 * declaration, because the Salt master overwrites the node's own file.
 */
export function scopeFile(draft: Draft, scope: Scope): string {
  const found = findScopeFile(draft.project, scope);
  if (found !== undefined) return found;
  if (scope.kind === 'rack' && scope.role) return addRackControlsFile(draft, scope.rack);
  if (scope.kind === 'rack') throw new Refusal(`There is no rack named ${scope.rack}.`);
  if (scope.kind === 'group') throw new Refusal(`There is no group named ${scope.group}.`);
  if (scope.kind === 'cluster') return requireClusterFile(draft.project);
  if (scope.kind === 'role') return requireFile(found, `class for ${scope.role} nodes`);

  return nodeClassFiles(draft, [scope.node])[0] ?? '';
}

function addRackControlsFile(draft: Draft, rack: string): string {
  const members = (): ClusterNode[] =>
    draft.project
      .nodesIn({ kind: 'rack', rack, role: 'control' })
      .filter(({ source }) => source !== 'example');
  splitRepeats(
    draft,
    members().map(({ hostname }) => hostname),
  );
  const { project } = draft;
  const file = ownClassFile(requireCluster(project), 'rack_controls', rack);
  for (const node of members()) setOwnClasses(draft, project, node, { rack_controls: rack });
  draft.write(file, '# Repeats settings of one rack where its control nodes read them.\n');
  syncNodeFiles(draft);
  return file;
}

/** The class of each node's own settings. One that a node lacks is made. */
export function nodeClassFiles(draft: Draft, nodes: readonly string[]): string[] {
  const found = nodes.map((node) => findScopeFile(draft.project, { kind: 'node', node }));
  const lacking = nodes.filter((_, index) => found[index] === undefined);
  splitRepeats(
    draft,
    lacking.map((node) => requireNode(draft.project, node).hostname),
  );
  const { project } = draft;
  const files = nodes.map((each, index) => {
    const own = found[index];
    if (own !== undefined) return own;
    const node = requireNode(project, each);
    const name = node.hostname.replace(/[^\w-]/g, '-');
    const file = ownClassFile(requireCluster(project), 'nodes', name);
    setOwnClasses(draft, project, node, { nodes: name });
    if (draft.text(file) === undefined) draft.write(file, '# Settings for this one node.\n');
    return file;
  });
  if (lacking.length > 0) syncNodeFiles(draft);
  return files;
}

/** Deletes the classes with these nodes' own settings, and takes them out of their declarations. */
export const resetOverrides: Change<{ readonly nodes: readonly string[] }> = (draft, { nodes }) => {
  const { project } = draft;
  const found = nodes.map((name) => requireNode(project, name));
  for (const node of found) {
    const file = findScopeFile(project, { kind: 'node', node: node.name });
    if (file === undefined) continue;
    setOwnClasses(draft, project, node, { nodes: null });
    draft.delete(file);
  }
  return `Reset the overrides of ${namesOrCount(found.map((node) => node.hostname))}`;
};

/** The class of a node, or of a rack's control nodes, goes with its last override, unless it holds more comments than its heading. */
export function dropEmptyScopeFile(draft: Draft, scope: Scope): void {
  if (scope.kind !== 'node' && !(scope.kind === 'rack' && scope.role)) return;
  const file = findScopeFile(draft.project, scope) ?? '';
  const text = draft.text(file);
  if (text === undefined || text.trim().includes('\n') || parseYaml(text).value !== null) return;
  if (scope.kind === 'node') resetOverrides(draft, { nodes: [scope.node] });
  else {
    replaceOwnClass(draft, 'rack_controls', scope.rack, undefined);
    draft.delete(file);
  }
  syncNodeFiles(draft);
}
