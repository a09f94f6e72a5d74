import type { FileEdits, Files } from '../../reclass/files';
import { lineChanges } from '../monaco/line-changes';

/** A side is undefined where the file does not exist. */
export interface FileChange {
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export type ChangeKind = 'added' | 'deleted' | 'changed';

/** By path, which puts the classes ahead of the node files that follow from them. */
export function fileChanges(before: Files, edits: FileEdits): FileChange[] {
  return [...edits]
    .map(([file, text]) => ({ file, before: before.get(file), after: text ?? undefined }))
    .filter((change) => change.before !== change.after)
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

export function kindOf({ before, after }: FileChange): ChangeKind {
  if (before === undefined) return 'added';
  return after === undefined ? 'deleted' : 'changed';
}

export function countLines({ before = '', after = '' }: FileChange): { added: number; removed: number } {
  const changes = lineChanges(before, after);
  const total = (side: 'added' | 'removed'): number =>
    changes.reduce((sum, change) => sum + change[side].length, 0);
  return { added: total('added'), removed: total('removed') };
}
