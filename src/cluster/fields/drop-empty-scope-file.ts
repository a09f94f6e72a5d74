import { parseYaml } from '../../yaml/parse';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { setOwnClasses } from '../nodes/node-classes';
import { findScopeFile } from '../nodes/scope-file';
import { syncNodeFiles } from '../nodes/sync-node-files';

/** A node's class goes with its last override, unless it holds more comments than its heading. */
export function dropEmptyScopeFile(draft: Draft, scope: Scope): void {
  if (scope.kind !== 'node') return;
  const { project } = draft;
  const node = project.findNode(scope.node);
  const file = findScopeFile(project, scope);
  const text = file === undefined ? undefined : draft.text(file);
  if (!node || file === undefined || text === undefined) return;
  if (text.trim().includes('\n') || parseYaml(text).value !== null) return;
  setOwnClasses(draft, project, node, { nodes: null });
  draft.delete(file);
  syncNodeFiles(draft);
}
