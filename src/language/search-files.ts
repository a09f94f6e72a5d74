import { collectHits, type Hits, type Match } from './hits';
import { splitLines } from './line-outline';
import type { Project } from '../project/project';
import { nearestFiles } from '../project/list-files';

/** The first match on each line of each file. Case counts only where the search has a capital. */
export function searchFiles(project: Project, args: { search: string; revealSecrets?: boolean }): Hits {
  const { search, revealSecrets } = args;
  const literal = search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = new RegExp(literal, search === search.toLowerCase() ? 'i' : '');
  function find(text: string): Match[] {
    if (!search || !pattern.test(text)) return [];
    return splitLines(text).flatMap((line, index) => {
      const column = line.search(pattern) + 1;
      return column > 0 ? { line: index + 1, column, endColumn: column + search.length } : [];
    });
  }
  return collectHits(search, nearestFiles(project), find, revealSecrets);
}
