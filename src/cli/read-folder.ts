import { lstatSync, type PathLike, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { type Entries, type Entry, isLeftOut } from '../transfer/entries';
import { ExportedFolders } from '../transfer/exported-folders';
import { Budget } from '../transfer/limits';

/** What a folder holds. Links are noted, and never followed. */
export function listFolder(folder: string): Map<string, { stats: Stats; onDisk: Buffer }> {
  const budget = new Budget();
  const exported = new ExportedFolders();
  const found = new Map<string, { stats: Stats; onDisk: Buffer }>();
  // A name that is not UTF-8, as unzip leaves one from Windows, reaches its file only as bytes.
  const list = (parent: string, parentOnDisk: Buffer): void => {
    const names = readdirSync(parentOnDisk, { encoding: 'buffer' });
    for (const name of names) exported.notice(parent + name.toString());
    for (const name of names) {
      const path = parent + name.toString();
      if (isLeftOut(path) || exported.leavesOut(path)) continue;
      const onDisk = Buffer.concat([parentOnDisk, Buffer.from('/'), name]);
      const stats = lstatSync(onDisk);
      budget.spend(path, stats.isFile() ? stats.size : 0);
      found.set(path, { stats, onDisk });
      if (!stats.isDirectory()) continue;
      list(`${path}/`, onDisk);
      if (exported.leavesOut(path)) found.delete(path);
    }
  };
  list('', Buffer.from(folder));
  return found;
}

/** Undefined for a pipe, a socket or a device: reading one might never end. */
export function entryAt(place: PathLike, stats: Stats): Entry | undefined {
  if (stats.isFile()) return { kind: 'file', bytes: readFileSync(place), mode: stats.mode & 0o777 };
  if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(place) };
  return stats.isDirectory() ? { kind: 'folder' } : undefined;
}

/** Reads a folder as a zip of it would be read. */
export function readFolder(folder: string): Entries {
  const entries = new Map<string, Entry>();
  for (const [path, { stats, onDisk }] of listFolder(folder)) {
    const entry = entryAt(onDisk, stats);
    if (entry) entries.set(path, entry);
  }
  return entries;
}
