import { structuredPatch, type StructuredPatchHunk as Hunk } from 'diff';

/** The time to find the shortest diff grows with the square of its length. */
const mostChangedLines = 3000;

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

/** The hunks of a unified diff. */
export function hunksOf(before: string, after: string): Hunk[] {
  const options = { context: 3, maxEditLength: mostChangedLines };
  return structuredPatch('', '', before, after, '', '', options)?.hunks ?? [wholeRewrite(before, after)];
}

export const isChangedLine = (line = ''): boolean => /^[-+]/.test(line);

const rangeOf = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;

/** Prints hunks with the lines of two other texts, which are numbered like those that were compared. */
export function hunkLines(hunks: readonly Hunk[], before: string, after: string): string[] {
  const [old, now] = [before.split('\n'), after.split('\n')];
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    let [oldAt, newAt] = [oldStart - 1, newStart - 1];
    const shown = lines.map((line) => {
      if (line.startsWith('\\')) return line;
      if (line.startsWith('-')) return `-${old[oldAt++] ?? ''}`;
      if (line.startsWith(' ')) oldAt++;
      return line.charAt(0) + (now[newAt++] ?? '');
    });
    return [`@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@`, ...shown];
  });
}
