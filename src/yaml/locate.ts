import { LRUCache } from 'lru-cache';
import { followAlias, isMergeKey } from './construct';
import { lastIndexWhere } from './last-index-where';
import { pythonStr } from './python';
import type { SourceEntry, SourceMapping, SourceNode, YamlDocument } from './source';
import type { Path } from './value';

export interface Located {
  /** Undefined for a list item and for the root. */
  readonly key?: SourceNode;
  readonly value: SourceNode;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

/**
 * The entry that gives a path its value: the last of duplicates, or else one that `<<` brings in. Aliases
 * on the way are followed; the value itself may be one.
 */
export function locate(doc: YamlDocument, path: Path): Located | undefined {
  let found: Located | undefined = doc.root && { value: doc.root };
  for (const step of path) {
    if (!found) return undefined;
    const parent = followAlias(found.value);
    const item = parent.kind === 'list' && typeof step === 'number' ? parent.items[step] : undefined;
    found = parent.kind === 'mapping' ? entriesByKey(parent).get(String(step)) : item && { value: item };
  }
  return found;
}

/** Lines and columns count from 1. A BOM takes no column. */
export function positionAt(text: string, offset: number): Position {
  const starts = lineStarts(text);
  const index = Math.max(
    lastIndexWhere(starts, (start) => start <= offset),
    0,
  );
  return { line: index + 1, column: Math.max(offset - (starts[index] ?? 0), 0) + 1 };
}

/** A key as a step of a path; undefined for a key that is a list or a mapping. */
export function keyText(key: SourceNode): string | undefined {
  const node = followAlias(key);
  return node.kind === 'scalar' ? pythonStr(node.value) : undefined;
}

const indexes = new WeakMap<SourceMapping, Map<string, SourceEntry>>();

function entriesByKey(mapping: SourceMapping): Map<string, SourceEntry> {
  let index = indexes.get(mapping);
  if (index) return index;
  index = new Map();
  for (const { key, value } of mapping.entries) {
    if (!isMergeKey(key)) continue;
    const merged = followAlias(value);
    for (const source of merged.kind === 'list' ? merged.items.map(followAlias).reverse() : [merged]) {
      if (source.kind === 'mapping') for (const [name, entry] of entriesByKey(source)) index.set(name, entry);
    }
  }
  for (const entry of mapping.entries) {
    const name = keyText(entry.key);
    if (name !== undefined) index.set(name, entry);
  }
  indexes.set(mapping, index);
  return index;
}

const recentStarts = new LRUCache<string, number[]>({ max: 16 });

function lineStarts(text: string): number[] {
  let starts = recentStarts.get(text);
  if (starts) return starts;
  starts = [text.startsWith('\ufeff') ? 1 : 0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  // Only long texts are worth keeping, and many short ones must not push them out.
  if (text.length > 5000) recentStarts.set(text, starts);
  return starts;
}
