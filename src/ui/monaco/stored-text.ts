// Monaco drops a BOM and evens out line endings. So it is given an evened-out copy, and each edit made
// there is repeated on the stored text by line and column, which leaves every other byte alone.

const bom = '\uFEFF';

/** Lines and columns count from 1, and the end is exclusive, as in Monaco. */
export interface TextEdit {
  readonly range: {
    readonly startLineNumber: number;
    readonly startColumn: number;
    readonly endLineNumber: number;
    readonly endColumn: number;
  };
  readonly text: string;
}

export function shownText(stored: string): string {
  return (stored.startsWith(bom) ? stored.slice(1) : stored).replace(/\r\n?/g, '\n');
}

/** The edits must not overlap. A new line ends as the line that it splits does. */
export function editStoredText(stored: string, edits: readonly TextEdit[]): string {
  const breaks = [...stored.matchAll(/\r\n?|\n/g)];
  const offsetAt = (line: number, column: number): number => {
    const before = breaks[line - 2];
    const lineStart = before ? before.index + before[0].length : Number(stored.startsWith(bom));
    return lineStart + column - 1;
  };
  const splices = edits.map(({ range, text }) => ({
    start: offsetAt(range.startLineNumber, range.startColumn),
    end: offsetAt(range.endLineNumber, range.endColumn),
    text: text.replace(/\r\n?|\n/g, (breaks[range.startLineNumber - 1] ?? breaks.at(-1))?.[0] ?? '\n'),
  }));
  return splices
    .sort((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), stored);
}
