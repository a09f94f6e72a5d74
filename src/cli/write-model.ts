import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../reclass/files';
import { UsageError } from './command';
import { replaceFiles } from './replace-files';

export function requireEmpty(folder: string, complaint = 'is not empty'): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory())
    throw new UsageError(`${folder} is a file. Name a new or empty folder.`);
  if (readdirSync(folder).length > 0)
    throw new UsageError(`${folder} ${complaint}. Name a new or empty folder.`);
}

/** A node that reclass refuses comes first and goes last, so that not even a killed run passes for a model. */
export function writeNewModel(folder: string, files: Files): Promise<void> {
  const marker = join(folder, 'nodes/unfinished.yml');
  return replaceFiles([
    [marker, 'This model was not written to its end. Delete its folder, and run the command again.\n'],
    ...[...files].map(([path, content]) => [join(folder, path), content] as const),
    [marker, null],
  ]);
}
