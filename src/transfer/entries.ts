/** A member of a zip or a folder. `mode` holds its Unix permissions. */
export type Entry =
  | { readonly kind: 'file'; readonly bytes: Uint8Array; readonly mode: number }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'folder' };

/** Entries by path, with `/` between the parts and none at either end. */
export type Entries = ReadonlyMap<string, Entry>;

export const ordinaryMode = 0o644;

const encoder = new TextEncoder();

export function textEntry(text: string, mode = ordinaryMode): Entry {
  return { kind: 'file', bytes: encoder.encode(text), mode };
}

/** Input that is refused. Its message is for the user. */
export class InputError extends Error {}

const leftOut = new Set(['.git', '__MACOSX']);

/** Whether a path belongs to git or to the Finder, and so is none of the user's files. */
export function isLeftOut(path: string): boolean {
  return path.split('/').some((part) => leftOut.has(part));
}
