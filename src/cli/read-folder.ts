import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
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

/** Reads a folder as a zip of it would be read. */
export function readFolder(folder: string): Entries {
  // Pipes, sockets and devices are passed over: reading one might never end.
  const entries = new Map<string, Entry>();
  for (const [path, { stats, onDisk }] of listFolder(folder)) {
    if (stats.isFile())
      entries.set(path, { kind: 'file', bytes: readFileSync(onDisk), mode: stats.mode & 0o777 });
    else if (stats.isSymbolicLink()) entries.set(path, { kind: 'link', target: readlinkSync(onDisk) });
    else if (stats.isDirectory()) entries.set(path, { kind: 'folder' });
  }
  return entries;
}
