import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { isLeftOut, type Entries, type Entry } from '../transfer/entries';
import { Budget } from '../transfer/limits';

/** Reads a folder as a zip of it would be read: links are noted, and never followed on disk. */
export function readFolder(folder: string): Entries {
  const budget = new Budget();
  const found = new Map<string, Stats>();
  const list = (parent: string): void => {
    for (const name of readdirSync(join(folder, parent))) {
      if (isLeftOut(name)) continue;
      const path = parent + name;
      const stats = lstatSync(join(folder, path));
      budget.spend(path, stats.isFile() ? stats.size : 0);
      found.set(path, stats);
      if (stats.isDirectory()) list(`${path}/`);
    }
  };
  list('');

  // Pipes, sockets and devices are passed over: reading one might never end.
  const entries = new Map<string, Entry>();
  for (const [path, stats] of found) {
    const onDisk = join(folder, path);
    if (stats.isFile())
      entries.set(path, { kind: 'file', bytes: readFileSync(onDisk), mode: stats.mode & 0o777 });
    else if (stats.isSymbolicLink()) entries.set(path, { kind: 'link', target: readlinkSync(onDisk) });
    else if (stats.isDirectory()) entries.set(path, { kind: 'folder' });
  }
  return entries;
}
