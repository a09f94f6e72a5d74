import { clusterFolder } from '../../project/class-names';
import type { Model } from '../../project/model';
import { foldersAbove } from '../../project/paths';
import type { Project } from '../../project/project';
import type { Change, Draft } from '../draft';
import { Refusal } from '../outcome';
import { carry, dropCarried, placeUnder } from './carry';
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

/** A file of the model's own in a layer that it lacks would pass for that whole layer. */
function checkLayerIsOwn(project: Project, path: string): void {
  const [, layer, formula] = /^classes\/(system|service)(?:$|\/([^/.]*))/.exec(path.toLowerCase()) ?? [];
  if (layer === undefined) return;
  const folder = `classes/${layer}/`;
  // Service classes are lent one formula at a time.
  const lentAs = layer === 'service' && formula ? `${folder}${formula}/` : folder;
  const isLent = [...project.model.layers.keys()].some((file) => file.startsWith(lentAs));
  const files = [...project.inventory.files.keys()];
  if (!isLent && !files.some((file) => file.startsWith(folder) && project.isStandIn(file))) return;
  throw new Refusal(
    `This model has no ${layer} layer of its own: ${isLent ? 'it is lent' : 'the editor’s classes stand in for it'}, and a file here would take its place. Put the file under ${clusterFolder(project.cluster ?? 'NAME')}.`,
  );
}

/** The model's text files, binary files and links. */
export function heldPaths({ files, links, binaries }: Model): string[] {
  return [files, links, binaries]
    .flatMap((table) => [...(table?.keys() ?? [])])
    .filter((path) => !path.endsWith('/'));
}

/** Refuses paths that would overwrite a file, or clash with one on a disk that ignores case. */
export function checkNewPaths(draft: Draft, paths: readonly string[], leaving: readonly string[] = []): void {
  const { model } = draft.before;
  const staying = new Set([...heldPaths(model), ...(model.aliases?.keys() ?? [])]);
  for (const path of leaving) staying.delete(path);
  const taken = new Map([...staying].map((path) => [path.toLowerCase(), path]));
  const folders = new Set([...taken.keys()].flatMap(foldersAbove));
  for (const path of paths) {
    const lower = path.toLowerCase();
    // A link may be a folder.
    const above = foldersAbove(lower).filter((each) => !model.links?.has(taken.get(each) ?? ''));
    const file = [...above, lower].map((each) => taken.get(each)).find(Boolean);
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

export const createFile: Change<{ file: string }> = (draft, { file }) => {
  checkSpelling(file);
  checkLayerIsOwn(draft.before, file);
  checkNewPaths(draft, [file]);
  draft.write(file, '');
  checkNamesAreUnique(draft);
  return `Create ${nameOf(file)}`;
};

export const deletePath: Change<{ path: string }> = (draft, { path }) => {
  const files = filesAt(draft, path);
  for (const file of files) draft.delete(file);
  dropCarried(draft, (each) => placeUnder(path, path)(each) !== undefined);
  noteUsesOf(draft, files);
  return `Delete ${nameOf(path)}`;
};

/** Moves a file or a folder, and updates the class lists that name what moved. */
export const renamePath: Change<{ from: string; to: string }> = (draft, { from, to }) => {
  checkSpelling(from.endsWith('/') ? to.slice(0, -1) : to);
  const placeOf = placeUnder(from, to);
  const moves = new Map(filesAt(draft, from).map((file) => [file, placeOf(file) ?? file]));
  const leaving = heldPaths(draft.before.model).filter(placeOf);
  const arriving = leaving.flatMap((path) => placeOf(path) ?? []);
  // Nothing deeper than a formula's folder decides whose a layer is.
  for (const path of new Set(arriving.map((each) => each.split('/', 3).join('/'))))
    checkLayerIsOwn(draft.before, path);
  checkNewPaths(draft, arriving, leaving);
  carry(draft, placeOf, 'move');
  for (const file of moves.keys()) draft.delete(file);
  for (const [file, target] of moves) draft.write(target, draft.before.model.files.get(file) ?? '');
  checkNamesAreUnique(draft);
  updateClassLists(draft, moves);
  return `Rename ${nameOf(from)}`;
};

/** Gives a renamed file its old name and text again. The class lists that followed it there follow it back. */
export const revertRename: Change<{ file: string; from: string; text: string }> = (draft, args) => {
  renamePath(draft, { from: args.file, to: args.from });
  draft.write(args.from, args.text);
  return `Revert ${nameOf(args.file)}`;
};
