import type { Scope } from '../../spec/cluster-node';
import { parseYaml } from '../../yaml/parse';
import type { Draft } from '../draft';
import { findScopeFile, resetOverrides } from './scope-file';
import { syncNodeFiles } from './sync-node-files';

/** A node's class goes with its last override, unless it holds more comments than its heading. */
export function dropEmptyScopeFile(draft: Draft, scope: Scope): void {
  if (scope.kind !== 'node') return;
  const text = draft.text(findScopeFile(draft.project, scope) ?? '');
  if (text === undefined || text.trim().includes('\n') || parseYaml(text).value !== null) return;
  resetOverrides(draft, { nodes: [scope.node] });
  syncNodeFiles(draft);
}
