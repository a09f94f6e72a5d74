import { nearestFiles } from '../project/list-files';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';
import { literalPattern } from '../yaml/literal-pattern';
import { secretMask } from '../yaml/secret-keys';
import { splitLines } from './line-outline';
import { maskedLines, type Span } from './secret-spans';

export interface Hit extends Place {
  /** The text before the match, the match, and the text after it. */
  readonly excerpt: readonly [string, string, string];
  readonly isDefinition?: boolean;
}

export interface Hits {
  /** What was looked for. */
  readonly title: string;
  readonly hits: readonly Hit[];
  /** There are more than these. */
  readonly isCut: boolean;
}

export type Match = Span & Pick<Hit, 'isDefinition'>;

const mostHits = 2000;
const leadLength = 24;
const tailLength = 160;

function hitsIn(file: string, text: string, matches: readonly Match[], revealSecrets: boolean): Hit[] {
  // A dot for each character keeps the columns.
  const lines = revealSecrets
    ? splitLines(text)
    : maskedLines(text, ({ length }) => ''.padEnd(length, secretMask));
  return matches.map(({ line, column, endColumn, isDefinition }) => {
    const written = lines[line - 1] ?? '';
    const before = written.slice(0, column - 1).trimStart();
    const lead = before.length > leadLength ? `…${before.slice(-leadLength)}` : before;
    const tail = written.slice(endColumn - 1, endColumn + tailLength);
    return {
      file,
      line,
      column,
      isDefinition,
      excerpt: [lead, written.slice(column - 1, endColumn - 1), tail],
    };
  });
}

/** Looks through files, in the order given, until there are too many hits to read. */
export function collectHits(
  title: string,
  files: Iterable<readonly [file: string, text: string]>,
  find: (text: string, file: string) => readonly Match[],
  revealSecrets = false,
): Hits {
  const hits: Hit[] = [];
  for (const [file, text] of files) {
    const matches = find(text, file).slice(0, mostHits + 1);
    if (matches.length > 0) hits.push(...hitsIn(file, text, matches, revealSecrets));
    if (hits.length > mostHits) return { title, hits: hits.slice(0, mostHits), isCut: true };
  }
  return { title, hits, isCut: false };
}

/** Case counts only where the search has a capital. */
export function searchPattern(search: string): RegExp {
  return new RegExp(literalPattern(search), search === search.toLowerCase() ? 'i' : '');
}

/** The first match on each line of each file. */
export function searchFiles(project: Project, args: { search: string; revealSecrets?: boolean }): Hits {
  const { search, revealSecrets } = args;
  const pattern = searchPattern(search);
  function find(text: string): Match[] {
    if (!search || !pattern.test(text)) return [];
    return splitLines(text).flatMap((line, index) => {
      const column = line.search(pattern) + 1;
      return column > 0 ? { line: index + 1, column, endColumn: column + search.length } : [];
    });
  }
  return collectHits(search, nearestFiles(project), find, revealSecrets);
}
