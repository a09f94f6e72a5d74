import { revisedKeys, revisedMap } from '../yaml/revised-map';
import { differingKeys } from './patched-map';

/** Text by path. Paths use `/` and start at the folder that holds `classes/` and `nodes/`. */
export type Files = ReadonlyMap<string, string>;

/** The new text of each file that changes, or null for one that is deleted. */
export type FileEdits = ReadonlyMap<string, string | null>;

/** Where a person should look. Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

export function applyEdits(files: Files, edits: FileEdits): Files {
  if (edits.size === 0) return files;
  const rewritten = [...edits].filter(
    (edit): edit is [string, string] => edit[1] !== null && files.has(edit[0]),
  );
  if (rewritten.length === edits.size) return revisedMap(files, rewritten);
  const result = new Map(files);
  for (const [path, text] of edits) {
    if (text === null) result.delete(path);
    else result.set(path, text);
  }
  return result;
}

/** The edits that turn `before` into `after`. */
export function editsBetween(before: Files, after: Files): FileEdits {
  return new Map(differingKeys(before, after, Object.is).map((path) => [path, after.get(path) ?? null]));
}

export function haveSamePaths(a: Files, b: Files): boolean {
  if (a === b || revisedKeys(a, b)) return true;
  if (a.size !== b.size) return false;
  for (const path of a.keys()) if (!b.has(path)) return false;
  return true;
}
