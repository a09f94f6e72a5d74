import type { Entry } from '../entries';

/** A write to the folder that a model is saved in. A side is undefined where the path holds nothing. */
export interface FolderChange {
  readonly path: string;
  /** What the path must still hold. `written` is any file, since we wrote it and never read it. */
  readonly before?: Entry | 'written';
  readonly after?: Entry;
  /** The file whose owner and mode it takes, where it was renamed or copied. */
  readonly like?: string;
}

export function haveSameContent(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.kind === 'file' && b?.kind === 'file')
    return a.bytes.length === b.bytes.length && a.bytes.every((byte, index) => byte === b.bytes[index]);
  return a?.kind === 'link' && b?.kind === 'link' ? a.target === b.target : a?.kind === b?.kind;
}

/** Whether the change is still to be made. Throws where that would lose what someone else wrote. */
export function isDue({ path, before, after }: FolderChange, onDisk: Entry | undefined): boolean {
  if (haveSameContent(onDisk, after)) return false;
  if (before === 'written' ? !onDisk || onDisk.kind === 'file' : haveSameContent(onDisk, before)) return true;
  throw new Error(`${path} has changed on disk, so no file was written.`);
}
