import { diffLines } from 'diff';
import { editsBetween } from '../reclass/files';

/** The lines that differ between two models, as `+text` and `-text` without indentation, by file. */
export function changedLines(before, after) {
  const linesOf = ({ added, removed, value }) =>
    added || removed
      ? value
          .trimEnd()
          .split('\n')
          .map((line) => (added ? '+' : '-') + line.trim())
      : [];
  return Object.fromEntries(
    [...editsBetween(before, after)].map(([file, text]) => [
      file.replace(/^classes\/cluster\/[^/]+\//, ''),
      diffLines(before.get(file) ?? '', text ?? '').flatMap(linesOf),
    ]),
  );
}
