import type { Change, Draft } from '../draft';
import { Refusal } from '../outcome';
import { noteUsesOf, updateClassLists } from './class-lists';

function checkSpelling(path: string): void {
  const names = path.split('/');
  if (path === '') throw new Refusal('Type a path, such as classes/cluster/demo/extra.yml.');
  if (names.some((name) => ['', '.', '..'].includes(name))) {
    throw new Refusal('A path starts at the model’s folder and ends in a name, with no “..” or empty part.');
  }
  if (/[\p{C}\\:*?"<>|]/u.test(path)) {
    throw new Refusal('A path cannot hold \\ : * ? " < > | or a control character.');
  }
  if (names.some((name) => /^(\.git|__MACOSX)$/i.test(name))) {
    throw new Refusal('.git and __MACOSX are left out of a model. Choose another name.');
  }
}

/** Binary files and the like, which the download keeps although the model does not hold them. */
interface Others {
  readonly others?: readonly string[];
}

/** Refuses paths that would overwrite a file, or clash with one on a disk that ignores case. */
function checkNewPaths(
  draft: Draft,
  { others = [] }: Others,
  paths: readonly string[],
  leaving: readonly string[] = [],
): void {
  const { files, aliases } = draft.before.model;
  const foldersOf = (path: string): string[] =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
  const staying = new Set([...files.keys(), ...(aliases?.keys() ?? []), ...others]);
  for (const path of leaving) staying.delete(path);
  const taken = new Map([...staying].map((path) => [path.toLowerCase(), path]));
  const folders = new Set([...taken.keys()].flatMap(foldersOf));
  for (const path of paths) {
    checkSpelling(path);
    const lower = path.toLowerCase();
    const file = [...foldersOf(lower), lower].map((each) => taken.get(each)).find(Boolean);
    if (file) throw new Refusal(`The file ${file} exists already.`, { file, line: 1 });
    if (folders.has(lower)) throw new Refusal(`${path} is a folder.`);
  }
}

/** Two files for one class, such as `a.yml` and `a/init.yml`, would fail every node. */
function checkNamesAreUnique(draft: Draft): void {
  const clashes = (project: Draft['project']): readonly { message: string }[] =>
    project.inventory.faults.filter(({ kind }) => kind === 'duplicate-name');
  const old = new Set(clashes(draft.before).map(({ message }) => message));
  const added = clashes(draft.project).find(({ message }) => !old.has(message));
  if (added) throw new Refusal(added.message);
}

/** The user's files at a path, which names a folder where it ends in `/`. */
function filesAt(draft: Draft, path: string): string[] {
  const all = [...draft.before.model.files.keys()];
  const files = all.filter((file) => (path.endsWith('/') ? file.startsWith(path) : file === path));
  if (files.length === 0) throw new Refusal(`${path} holds none of this model’s own files.`);
  return files;
}

const nameOf = (path: string): string => path.split('/').findLast(Boolean) ?? path;

export const createFile: Change<{ file: string } & Others> = (draft, { file, others }) => {
  checkNewPaths(draft, { others }, [file]);
  draft.write(file, '');
  checkNamesAreUnique(draft);
  return `Create ${nameOf(file)}`;
};

export const deletePath: Change<{ path: string }> = (draft, { path }) => {
  const files = filesAt(draft, path);
  for (const file of files) draft.delete(file);
  noteUsesOf(draft, files);
  return `Delete ${nameOf(path)}`;
};

/** Moves a file or a folder, and updates the class lists that name what moved. */
export const renamePath: Change<{ from: string; to: string } & Others> = (draft, { from, to, others }) => {
  const moves = new Map(filesAt(draft, from).map((file) => [file, to + file.slice(from.length)]));
  checkNewPaths(draft, { others }, [...moves.values()], [...moves.keys()]);
  for (const file of moves.keys()) draft.delete(file);
  for (const [file, target] of moves) draft.write(target, draft.before.model.files.get(file) ?? '');
  checkNamesAreUnique(draft);
  updateClassLists(draft, moves);
  return `Rename ${nameOf(from)}`;
};
