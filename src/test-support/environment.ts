import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Whether tests that need a tool can run. Under CI a missing tool is a failure, not a skip. */
export function hasTool(name, isPresent) {
  if (isPresent) return true;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI may not skip its tests.`);
  console.warn(`Skipping the tests that need ${name}: it is not installed.`);
  return false;
}

/** A path in the reference material beside the checkout, or undefined where there is none. */
export function sharedPath(path) {
  const found = resolve(projectRoot, '../shared', path);
  if (existsSync(found)) return found;
  console.warn(`Skipping the tests that need ../shared/${path}: it is not there.`);
  return undefined;
}
