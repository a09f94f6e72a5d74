import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { editsBetween } from '../../reclass/files';
import { sortedByPath } from '../entries';
import { topFolder, zipPathOf } from '../location';
import type { Packaging, Workspace } from '../workspace';

/** A name as git writes it: in quotes, with octal bytes, if it has any unusual character. */
function quoted(name: string): string {
  const escape = (character: string): string =>
    [...new TextEncoder().encode(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const escaped = name.replace(/[^ -~]|["\\]/gu, escape);
  return escaped === name && !name.includes(' ') ? name : `"${escaped}"`;
}

/** The time to find the shortest diff grows with the square of its length. */
const mostChangedLines = 3000;

function wholeRewrite(before: string, after: string): StructuredPatchHunk {
  const marked = (text: string, sign: string): string[] =>
    text
      .match(/[^\n]*\n|[^\n]+/g)
      ?.map(
        (line) => sign + (line.endsWith('\n') ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`),
      ) ?? [];
  const [removed, added] = [marked(before, '-'), marked(after, '+')];
  return {
    oldStart: 1,
    oldLines: removed.length,
    newStart: 1,
    newLines: added.length,
    lines: removed.concat(added),
  };
}

function hunks(before: string, after: string): string[] {
  const shortest = structuredPatch('', '', before, after, '', '', {
    context: 3,
    maxEditLength: mostChangedLines,
  });
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return (shortest?.hunks ?? [wholeRewrite(before, after)]).flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}

function heading(from: string, to: string): string {
  return `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}`;
}

function fileDiff(path: string, before: string | undefined, after: string | null, mode: string): string[] {
  const changes = hunks(before ?? '', after ?? '');
  const names = [
    `--- ${before === undefined ? '/dev/null' : quoted(`a/${path}`)}`,
    `+++ ${after === null ? '/dev/null' : quoted(`b/${path}`)}`,
  ];
  return [
    heading(path, path),
    ...(before === undefined ? [`new file mode ${mode}`] : []),
    ...(after === null ? [`deleted file mode ${mode}`] : []),
    ...(changes.length > 0 ? names.concat(changes) : []),
  ];
}

/** The model's folder within its repository. A folder that holds all else is the repository itself. */
function repositoryPrefix({ root, mount, extras }: Packaging): string {
  return mount ? '' : root.slice(topFolder([root, ...extras.keys()]).length);
}

/** What changed since the model was opened, for `git apply`. Empty where nothing did. */
export function writePatch({ model, baseline, packaging }: Workspace): string {
  const prefix = repositoryPrefix(packaging);
  const edits = sortedByPath(editsBetween(baseline, model.files));
  const gitMode = (file: string): string =>
    (packaging.modes.get(zipPathOf(packaging, file)) ?? 0) & 0o100 ? '100755' : '100644';

  const deletedByText = new Map<string | undefined, string>();
  for (const [file, text] of edits) if (text === null) deletedByText.set(baseline.get(file), file);
  const renames: string[] = [];
  for (const [file, text] of edits) {
    const from = text && !baseline.has(file) ? deletedByText.get(text) : undefined;
    if (from === undefined || gitMode(from) !== gitMode(file)) continue;
    const [source, target] = [prefix + from, prefix + file];
    renames.push(heading(source, target), 'similarity index 100%');
    renames.push(`rename from ${quoted(source)}`, `rename to ${quoted(target)}`);
    deletedByText.delete(baseline.get(from));
    edits.delete(from);
    edits.delete(file);
  }

  return [...edits]
    .flatMap(([file, text]) => fileDiff(prefix + file, baseline.get(file), text, gitMode(file)))
    .concat(renames)
    .map((line) => `${line}\n`)
    .join('');
}
