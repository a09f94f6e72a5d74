import type { StructuredPatchHunk as Hunk } from 'diff';
import { hunksOf, isChangedLine } from '../../views/diff/hunks';
import { writtenSecrets } from '../../yaml/written-secrets';

/** The lines that spell out a secret. */
export function secretLines(text: string): Set<string> {
  const lines = text.split('\n');
  const ofKeys = text.includes('PRIVATE KEY-----')
    ? lines.filter((line) => /^\s*[\w+/]{16,}=*\s*$/.test(line))
    : [];
  return new Set([...ofKeys, ...writtenSecrets(text).map(({ line }) => lines[line - 1] ?? '')]);
}

/**
 * Cuts a hunk at the secrets in its context. git takes a hunk without context before it, but ties one without
 * context after it to the end of the file, and one at line 1 to its start. So those two secrets stay.
 */
function cutAtSecrets({ oldStart, newStart, oldLines, lines }: Hunk, secrets: ReadonlySet<string>): Hunk[] {
  let part: Hunk = { oldStart, newStart, oldLines: 0, newLines: 0, lines: [] };
  const parts = [part];
  const isOnlyLine = oldStart === 1 && oldLines === 1;
  for (const [index, row] of lines.entries()) {
    if (row.startsWith(' ') && secrets.has(row.slice(1)) && !isChangedLine(lines[index - 1]) && !isOnlyLine) {
      const next = {
        oldStart: part.oldStart + part.oldLines + 1,
        newStart: part.newStart + part.newLines + 1,
      };
      parts.push((part = { ...next, oldLines: 0, newLines: 0, lines: [] }));
      continue;
    }
    part.lines.push(row);
    part.oldLines += Number(/^[ -]/.test(row));
    part.newLines += Number(/^[ +]/.test(row));
  }
  return parts.filter((each) => each.lines.some(isChangedLine));
}

/** The hunks of a unified diff, with as few unchanged secrets as `git apply` allows. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const secrets = secretLines(before);
  return hunksOf(before, after).flatMap((hunk) => cutAtSecrets(hunk, secrets));
}
