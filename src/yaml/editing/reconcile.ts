import { diffArrays } from 'diff';
import {
  commentLines,
  entryLines,
  isBlock,
  itemLines,
  printFlow,
  printFlowEntry,
  printScalar,
} from '../print';
import { sameValue } from '../python';
import type { SourceEntry, SourceList, SourceMapping, SourceNode } from '../source';
import { isList, isMapping, type Mapping, type Scalar, type Value } from '../value';
import { EditedMapping } from './edit-value';
import { type Slot, spliceValue } from './replace-value';
import type { SourceText } from './source-text';
import { addAfter, type Additions, type SourceMember, spliceBlock, spliceFlow } from './splice-members';

/** Records the fewest splices that make a node, which reads as `old`, read as `wanted`. */
function reconcile(source: SourceText, node: SourceNode, slot: Slot, old: Value, wanted: Value): void {
  if (sameValue(old, wanted)) return;
  if (!reconcileMembers(source, node, old, wanted)) spliceValue(source, node, slot, wanted);
}

/** Edits a collection member by member. False where it has to be written anew. */
export function reconcileMembers(source: SourceText, node: SourceNode, old: Value, wanted: Value): boolean {
  if (!isBlock(wanted)) return false;
  if (node.kind === 'list') return isList(old) && isList(wanted) && reconcileList(source, node, old, wanted);
  return (
    node.kind === 'mapping' &&
    isMapping(old) &&
    isMapping(wanted) &&
    reconcileMapping(source, node, old, wanted)
  );
}

function splice(
  source: SourceText,
  flow: boolean,
  members: readonly SourceMember[],
  additions: Additions,
): boolean {
  const standsAlone = !flow && source.startsLine(members[0]?.start ?? 0);
  if (!standsAlone && members.every((member) => member.removed)) return false;
  (flow ? spliceFlow : spliceBlock)(source, members, additions);
  return true;
}

/** The quick way for a large mapping whose keys are each written once, and all stay. False for any other. */
function reconcileValues(source: SourceText, node: SourceMapping, old: Mapping, wanted: Mapping): boolean {
  if (node.entries.length !== old.size || old.size !== wanted.size) return false;
  const changed: [SourceEntry, Value, Value][] = [];
  let inStep = 0;
  old.forEach((before, key) => {
    const entry = node.entries[inStep];
    const after = entry?.key.kind === 'scalar' && entry.key.value === key ? wanted.get(key) : undefined;
    if (!entry || after === undefined) return;
    inStep++;
    if (after !== before) changed.push([entry, before, after]);
  });
  if (inStep < old.size) return false;
  for (const [{ key, value }, before, after] of changed)
    reconcile(source, value, { start: key.start, keyEnd: key.end, inFlow: node.flow }, before, after);
  return true;
}

function reconcileMapping(source: SourceText, node: SourceMapping, old: Mapping, wanted: Mapping): boolean {
  const notes = wanted instanceof EditedMapping ? wanted : new EditedMapping();
  if (notes.formerKeys.size === 0 && reconcileValues(source, node, old, wanted)) return true;
  const newKeys = new Map([...notes.formerKeys].map(([key, former]) => [former, key]));
  const lastEntry = new Map<Scalar, number>();
  const members = node.entries.map(({ key, value }, index): SourceMember => {
    // In `{a: }` the space is what makes the colon one.
    const space = node.flow && value.start === value.end && source.text[value.end] === ' ' ? 1 : 0;
    const range = { start: key.start, end: Math.max(key.end, value.end + space) };
    if (key.kind !== 'scalar' || !old.has(key.value)) return range;
    const name = newKeys.get(key.value) ?? key.value;
    const isReplaced = notes.formerKeys.has(name) && notes.formerKeys.get(name) !== key.value;
    if (isReplaced || !wanted.has(name)) {
      return { ...range, removed: true, withComment: notes.removedWithComment.has(key.value) };
    }
    if (name !== key.value) source.replace(key.start, key.end, printScalar(name, { inFlow: node.flow }));
    lastEntry.set(name, index);
    return range;
  });

  const added: Scalar[] = [];
  for (const [name, value] of wanted) {
    const entry = node.entries[lastEntry.get(name) ?? -1];
    if (entry?.key.kind === 'scalar') {
      const slot = { start: entry.key.start, keyEnd: entry.key.end, inFlow: node.flow };
      reconcile(source, entry.value, slot, old.get(entry.key.value) ?? null, value);
    } else if (newKeys.has(name) || notes.formerKeys.has(name) || !sameValue(old.get(name), value)) {
      added.push(name);
    }
  }

  const additions: Additions = new Map();
  for (const name of added) {
    const value = wanted.get(name) ?? null;
    const index = lastEntry.get(notes.predecessors.get(name) ?? name) ?? members.length - 1;
    lastEntry.set(name, index);
    const lines = node.flow
      ? [printFlowEntry(name, value)]
      : [...commentLines(notes.comments.get(name)), ...entryLines(name, value, source.layout)];
    addAfter(additions, index, lines);
  }
  return splice(source, node.flow, members, additions);
}

function reconcileList(
  source: SourceText,
  node: SourceList,
  old: readonly Value[],
  wanted: readonly Value[],
): boolean {
  let previousEnd: number | undefined;
  const members = node.items.map((item): SourceMember => {
    const dash = previousEnd === undefined ? node.start : source.skip(/(\s|#.*)*/y, previousEnd);
    previousEnd = item.end;
    return { start: node.flow ? item.start : dash, end: item.end };
  });

  const additions: Additions = new Map();
  for (const { at, removed, added } of differences(old, wanted)) {
    for (let offset = 0; offset < Math.max(removed, added.length); offset++) {
      const [member, item, value] = [members[at + offset], node.items[at + offset], added[offset]];
      if (offset < removed && member && item) {
        const slot = { start: member.start, inFlow: node.flow };
        if (value === undefined) member.removed = true;
        else reconcile(source, item, slot, old[at + offset] ?? null, value);
      } else if (value !== undefined) {
        addAfter(
          additions,
          at + removed - 1,
          node.flow ? [printFlow(value, true)] : itemLines(value, source.layout),
        );
      }
    }
  }
  return splice(source, node.flow, members, additions);
}

interface Difference {
  readonly at: number;
  removed: number;
  added: readonly Value[];
}

/** Beyond this many changes the search for unchanged items costs more than it saves. */
const maxEditLength = 400;

function differences(old: readonly Value[], wanted: readonly Value[]): Difference[] {
  const parts = diffArrays([...old], [...wanted], { comparator: sameValue, maxEditLength });
  if (!parts) return [{ at: 0, removed: old.length, added: wanted }];
  const found: Difference[] = [];
  let at = 0;
  let current: Difference | undefined;
  for (const part of parts) {
    if (!part.added && !part.removed) current = undefined;
    else if (!current) found.push((current = { at, removed: 0, added: [] }));
    if (current && part.added) current.added = current.added.concat(part.value);
    if (current && part.removed) current.removed += part.count;
    if (!part.added) at += part.count;
  }
  return found;
}
