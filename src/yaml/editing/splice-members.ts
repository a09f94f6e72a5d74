import type { Range } from '../source';
import type { SourceText } from './source-text';

/** An entry or an item as it stands in the text, from its key or dash to the end of its value. */
export interface SourceMember extends Range {
  removed?: boolean;
  withComment?: boolean;
}

/** New lines (in a flow collection, new members) by the index of the member that they follow; -1 leads. */
export type Additions = Map<number, string[]>;

export function addAfter(additions: Additions, index: number, texts: readonly string[]): void {
  const known = additions.get(index);
  if (known) for (const text of texts) known.push(text);
  else additions.set(index, [...texts]);
}

/** Removes and adds whole lines. Only the first member can share its line, with its parent's dash. */
export function spliceBlock(
  source: SourceText,
  members: readonly SourceMember[],
  additions: Additions,
): void {
  const first = members[0];
  if (!first) return;
  const column = source.column(first.start);
  const leading = additions.get(-1);
  let from = 0;
  if (source.startsLine(first.start)) {
    if (leading) source.insertLines(source.lineStart(first.start), leading, column);
  } else {
    from = members.findIndex((member) => !member.removed);
    const margin = source.lineBreak + ' '.repeat(column);
    const moved = addedBefore(additions, from).map((line) => line + margin);
    const kept = members[from] ?? first;
    if (kept !== first || moved.length > 0) source.replace(first.start, kept.start, moved.join(''));
  }
  for (const [index, member] of members.entries()) {
    if (index < from) continue;
    const added = additions.get(index);
    if (member.removed) {
      const start = member.withComment ? source.commentAbove(member.start) : source.lineStart(member.start);
      source.replace(start, source.nextLine(member.end), '');
    }
    if (added) source.insertLines(source.below(member.end, column), added, column);
  }
}

function addedBefore(additions: Additions, index: number): string[] {
  return Array.from({ length: index + 1 }, (_, at) => additions.get(at - 1) ?? []).flat();
}

/** Removes and adds members between brackets, of which at least one stays. */
export function spliceFlow(source: SourceText, members: readonly SourceMember[], additions: Additions): void {
  let pending = additions.get(-1) ?? [];
  let gapStart: number | undefined;
  let keptEnd = 0;
  for (const [index, member] of members.entries()) {
    if (member.removed) gapStart ??= member.start;
    else {
      const text = pending.map((added) => `${added}, `).join('');
      if (text || gapStart !== undefined) source.replace(gapStart ?? member.start, member.start, text);
      [pending, gapStart, keptEnd] = [[], undefined, member.end];
    }
    pending = pending.concat(additions.get(index) ?? []);
  }
  const text = pending.map((added) => `, ${added}`).join('');
  if (text || gapStart !== undefined) source.replace(keptEnd, members.at(-1)?.end ?? keptEnd, text);
}
