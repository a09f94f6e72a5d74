import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ModelError } from './command';

/**
 * Gives each path its new text, or deletes it for null. All texts are written beside their files before
 * any takes its place, so a full disk changes nothing and no reader sees half a file.
 */
export function replaceFiles(changes: readonly (readonly [path: string, text: string | null])[]): void {
  const staged: [temporary: string, path: string][] = [];
  for (const [path, text] of changes) {
    if (text === null) continue;
    const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
    try {
      mkdirSync(dirname(path), { recursive: true });
      staged.push([temporary, path]);
      const mode = statSync(path, { throwIfNoEntry: false })?.mode;
      // The mode is given at once too, so that a file of secrets is never open to others.
      writeFileSync(temporary, text, { flag: 'wx', flush: true, mode });
      if (mode !== undefined) chmodSync(temporary, mode);
    } catch (error) {
      for (const [leftover] of staged) rmSync(leftover, { force: true });
      throw new ModelError(`cannot write ${path}, so no file was changed: ${(error as Error).message}`);
    }
  }
  for (const [temporary, path] of staged) renameSync(temporary, path);
  for (const [path, text] of changes) if (text === null) rmSync(path);
}
