import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFolder } from './folders';

export function writeEntries(root, entries) {
  for (const [path, entry] of entries) {
    const target = join(root, path);
    mkdirSync(entry.kind === 'folder' ? target : dirname(target), { recursive: true });
    if (entry.kind === 'link') symlinkSync(entry.target, target);
    if (entry.kind !== 'file') continue;
    writeFileSync(target, entry.bytes);
    chmodSync(target, entry.mode);
  }
}

/** Runs a synchronous `use` on a temporary folder that holds the entries. */
export function withEntries(entries, use) {
  return withFolder(new Map(), (root) => {
    writeEntries(root, entries);
    return use(root);
  });
}

/** A zip as Info-ZIP's `zip` makes it. */
export function realZip(entries, ...options) {
  return withEntries(entries, (cwd) => {
    return withFolder(new Map(), (out) => {
      // Only `-z` reads a comment. Input for a program that ends without reading it is a broken pipe.
      const input = options.includes('-z') ? 'A comment\n' : undefined;
      execFileSync('zip', ['-qry', ...options, join(out, 'made.zip'), '.'], { cwd, input });
      return new Uint8Array(readFileSync(join(out, 'made.zip')));
    });
  });
}
