import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils';
import { editsBetween } from '../../reclass/files';
import { carriedNow, carriedPaths } from '../carried';
import { zipPathOf } from '../location';
import type { Workspace } from '../workspace';

const escaped = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;

/** The part of a git patch that moves, copies and deletes binary files and links. `pathOf` gives git's path. */
export function carriedPatch(workspace: Workspace, pathOf: (file: string) => string): string {
  const { packaging } = workspace;
  const [before, after] = [carriedPaths(packaging), carriedNow(workspace)];
  const name = (path: string, side = ''): string =>
    `"${(side + pathOf(path)).replace(/[^ -\u{10ffff}]|["\\]/gu, escaped)}"`;
  const heading = (from: string, to = from): string => `diff --git ${name(from, 'a/')} ${name(to, 'b/')}`;
  const lines: string[] = [];

  for (const [path, target] of editsBetween(before.links, after.links)) {
    const old = before.links.get(path);
    const side = (sign: string, text?: string | null): string[] =>
      text ? [sign + text, '\\ No newline at end of file'] : [];
    lines.push(
      heading(path),
      ...(old && target ? [] : [`${old ? 'deleted' : 'new'} file mode 120000`]),
      `--- ${old ? name(path, 'a/') : '/dev/null'}`,
      `+++ ${target ? name(path, 'b/') : '/dev/null'}`,
      `@@ -${old ? 1 : '0,0'} +${target ? 1 : '0,0'} @@`,
      ...side('-', old),
      ...side('+', target),
    );
  }

  // Git keeps no empty folder.
  const edits = [...editsBetween(before.binaries, after.binaries)].filter(([path]) => !path.endsWith('/'));
  const gone = new Set(edits.flatMap(([path, from]) => (from === null ? path : [])));
  for (const [path, from] of edits) {
    if (from === null) continue;
    const verb = gone.delete(from) ? 'rename' : 'copy';
    lines.push(heading(from, path), 'similarity index 100%');
    lines.push(`${verb} from ${name(from)}`, `${verb} to ${name(path)}`);
  }
  for (const path of gone) {
    const entry = packaging.extras.get(zipPathOf(packaging, path));
    if (entry?.kind !== 'file') continue;
    // Git deletes a binary file only if the patch names its content.
    const id = bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${entry.bytes.length}\0`), entry.bytes)));
    lines.push(heading(path), `deleted file mode ${entry.mode & 0o100 ? 100755 : 100644}`);
    lines.push(`index ${id}..${'0'.repeat(40)}`, `Binary files ${name(path, 'a/')} and /dev/null differ`);
  }
  return lines.map((line) => `${line}\n`).join('');
}
