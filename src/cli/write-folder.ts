import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { foldersAbove } from '../project/paths';
import type { Entry } from '../transfer/entries';
import { type FolderChange, isDue } from '../transfer/folder/folder-change';
import { ModelError } from './command';
import { entryAt } from './read-folder';
import { replaceFiles, type Replacement } from './replace-files';

/** Where a path lies on disk. It refuses one that leaves the folder, passes a link, or is git's own. */
function placeIn(folder: string, path: string): string {
  if (path.split(/[/\\]/).some((part) => /^(\.{0,2}|\.git)$/i.test(part)))
    throw new ModelError(`${JSON.stringify(path)} is no path within the folder.`);
  for (const above of foldersAbove(path)) {
    if (lstatSync(join(folder, above), { throwIfNoEntry: false })?.isDirectory() === false)
      throw new ModelError(`${path} lies behind ${above}, which is a link or a file.`);
  }
  return join(folder, path);
}

export function readEntry(folder: string, path: string): Entry | undefined {
  const place = placeIn(folder, path);
  const stats = lstatSync(place, { throwIfNoEntry: false });
  // A pipe or a device is in the way, as a folder is.
  return stats && (entryAt(place, stats) ?? { kind: 'folder' });
}

/** Makes all the changes or none, and never one outside the folder. */
export async function writeFolder(folder: string, changes: readonly FolderChange[]): Promise<void> {
  const paths = new Set(changes.map(({ path }) => path));
  const replacements = changes.flatMap((change): Replacement[] => {
    const { path, after, like } = change;
    const onDisk = readEntry(folder, path);
    if (!isDue(change, onDisk)) return [];
    const changesKind = onDisk && onDisk.kind !== (after ?? onDisk).kind;
    if (
      changesKind ||
      [onDisk?.kind, after?.kind].includes('folder') ||
      foldersAbove(path).some((above) => paths.has(above))
    )
      throw new ModelError(
        `${path} would take the place of a link, a file or a folder. Delete that and save first.`,
      );
    const original = like !== undefined && readEntry(folder, like)?.kind === 'file' ? like : path;
    const content = after?.kind === 'file' ? after.bytes : after?.kind === 'link' ? after : null;
    return [[join(folder, path), content, join(folder, original)]];
  });
  await replaceFiles(replacements, folder);
}
