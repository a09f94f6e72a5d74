import { diffArrays } from 'diff';
import type { TextEdit } from './stored-text';

/** A run of lines that differs. Lines count from 1. */
export interface LineChange {
  readonly oldLine: number;
  readonly newLine: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

// Beyond this the texts are as good as unrelated, and a closer look would hold up the page.
const maxEditLength = 600;

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function lineChanges(before: string, after: string): LineChange[] {
  if (before === after) return [];
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(oldLines, newLines, { maxEditLength });
  if (!parts) return [{ oldLine: 1, newLine: 1, removed: oldLines, added: newLines }];
  const changes: LineChange[] = [];
  let [oldLine, newLine] = [1, 1];
  parts.forEach((part, index) => {
    const next = parts[index + 1];
    if (part.removed) {
      changes.push({ oldLine, newLine, removed: part.value, added: next?.added ? next.value : [] });
    } else if (part.added && !parts[index - 1]?.removed) {
      changes.push({ oldLine, newLine, removed: [], added: part.value });
    }
    if (!part.added) oldLine += part.count;
    if (!part.removed) newLine += part.count;
  });
  return changes;
}

/** The smallest single edit that makes the change, so that the caret and other marks stay in place. */
export function editOf({ oldLine, removed, added }: LineChange): TextEdit {
  const [before, after] = [removed, added].map((lines) => Array.from(lines.join(''))) as [string[], string[]];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const positionAt = (characters: number): [number, number] => {
    const lines = before.slice(0, characters).join('').split('\n');
    return [oldLine + lines.length - 1, (lines.at(-1) ?? '').length + 1];
  };
  const [startLineNumber, startColumn] = positionAt(head);
  const [endLineNumber, endColumn] = positionAt(before.length - tail);
  return {
    range: { startLineNumber, startColumn, endLineNumber, endColumn },
    text: after.slice(head, after.length - tail).join(''),
  };
}
