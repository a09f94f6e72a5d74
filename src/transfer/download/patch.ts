import { structuredPatch } from 'diff';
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

function hunks(before: string, after: string): string[] {
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return structuredPatch('', '', before, after, '', '', { context: 3 }).hunks.flatMap((hunk) => [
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
