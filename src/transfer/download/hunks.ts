import { structuredPatch, type StructuredPatchHunk as Hunk } from 'diff';
import { writtenSecrets } from '../../yaml/written-secrets';

/** The time to find the shortest diff grows with the square of its length. */
const mostChangedLines = 3000;

/** The lines that spell out a secret. */
export function secretLines(text: string): Set<string> {
  const lines = text.split('\n');
  const ofKeys = text.includes('PRIVATE KEY-----')
    ? lines.filter((line) => /^\s*[\w+/]{16,}=*\s*$/.test(line))
    : [];
  return new Set([...ofKeys, ...writtenSecrets(text).map(({ line }) => lines[line - 1] ?? '')]);
}

function wholeRewrite(before: string, after: string): Hunk {
  const [removed] = structuredPatch('', '', before, '').hunks;
  const [added] = structuredPatch('', '', '', after).hunks;
  const lines = [removed, added].flatMap((hunk) => hunk?.lines ?? []);
  return {
    oldStart: 1,
    oldLines: removed?.oldLines ?? 0,
    newStart: 1,
    newLines: added?.newLines ?? 0,
    lines,
  };
}

const isChange = (row = ''): boolean => /^[-+]/.test(row);

/**
 * Cuts a hunk at the secrets in its context. git takes a hunk without context before it, but ties one without
 * context after it to the end of the file, and one at line 1 to its start. So those two secrets stay.
 */
function cutAtSecrets({ oldStart, newStart, oldLines, lines }: Hunk, secrets: ReadonlySet<string>): Hunk[] {
  let part: Hunk = { oldStart, newStart, oldLines: 0, newLines: 0, lines: [] };
  const parts = [part];
  const isOnlyLine = oldStart === 1 && oldLines === 1;
  for (const [index, row] of lines.entries()) {
    if (row.startsWith(' ') && secrets.has(row.slice(1)) && !isChange(lines[index - 1]) && !isOnlyLine) {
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
  return parts.filter((each) => each.lines.some(isChange));
}

/** The hunks of a unified diff, with as few unchanged secrets as `git apply` allows. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const shortest = structuredPatch('', '', before, after, '', '', {
    context: 3,
    maxEditLength: mostChangedLines,
  });
  const secrets = secretLines(before);
  return shortest?.hunks.flatMap((hunk) => cutAtSecrets(hunk, secrets)) ?? [wholeRewrite(before, after)];
}
