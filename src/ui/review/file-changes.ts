import { splitLines } from '../../language/line-outline';
import { maskedLines } from '../../language/secret-spans';
import type { FileEdits, Files } from '../../reclass/files';
import { secretMask } from '../../yaml/secret-keys';
import { lineChanges } from '../monaco/line-changes';

/** A side is undefined where the file does not exist. */
export interface ChangedFile {
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** The path that a renamed file had. */
  readonly from?: string;
}

export type ChangeKind = 'added' | 'deleted' | 'changed' | 'renamed';

/** By path, which puts the classes ahead of the node files that follow from them. */
export function fileChanges(before: Files, edits: FileEdits): ChangedFile[] {
  return [...edits]
    .map(([file, text]) => ({ file, before: before.get(file), after: text ?? undefined }))
    .filter((change) => change.before !== change.after)
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

export function kindOf({ before, after, from }: ChangedFile): ChangeKind {
  if (from !== undefined) return 'renamed';
  if (before === undefined) return 'added';
  return after === undefined ? 'deleted' : 'changed';
}

export function countLines({ before = '', after = '' }: ChangedFile): { added: number; removed: number } {
  const changes = lineChanges(before, after);
  const total = (side: 'added' | 'removed'): number =>
    changes.reduce((sum, change) => sum + change[side].length, 0);
  return { added: total('added'), removed: total('removed') };
}

/** Both sides without their secrets. A secret on a changed line is marked, so the diff still shows it. */
export function maskedSides({ before = '', after = '' }: ChangedFile): [before: string, after: string] {
  const masked = (text: string, mask: string): string[] => maskedLines(text, () => mask);
  const oldLines = new Set(splitLines(before));
  const [plain, marked] = [masked(after, secretMask), masked(after, `${secretMask} (new)`)];
  const shown = splitLines(after).map((line, index) => (oldLines.has(line) ? plain : marked)[index]);
  return [masked(before, secretMask).join('\n'), shown.join('\n')];
}
