import { editsBetween, type Files } from '../../reclass/files';
import { deploymentEdits, markedPaths } from '../../targets/deployment';
import { carriedNow, carriedPaths } from '../carried';
import { packWorkspace } from '../download/pack';
import { type Entry, InputError, textEntry } from '../entries';
import { type Workspace, zipPathOf } from '../workspace';
import { type FolderChange, haveSameContent } from './folder-change';

/** How many paths differ from the folder's. For a model in a folder, the baseline is what that holds. */
export function countUnsaved(workspace: Workspace): number {
  const [onDisk, now] = [carriedPaths(workspace.packaging), carriedNow(workspace)];
  const edits = [
    editsBetween(workspace.baseline, workspace.model.files),
    editsBetween(onDisk.links, now.links),
    editsBetween(onDisk.binaries, now.binaries),
  ];
  return edits.flatMap((each) => [...each.keys()]).filter((path) => !path.endsWith('/')).length;
}

/** The file that each moved or copied one came from. One that moved without a record is known by its text. */
function originalsOf({ model, baseline, packaging }: Workspace): Map<string, string> {
  const gone = new Map(
    [...baseline].flatMap(([file, text]) => (model.files.has(file) ? [] : [[text, file]])),
  );
  const moves = [...model.files].map(([file, text]) => [file, model.cameFrom?.get(file) ?? gone.get(text)]);
  return new Map(
    [...moves, ...(model.binaries ?? [])].flatMap(([file, from]) =>
      file && from ? [[zipPathOf(packaging, file), zipPathOf(packaging, from)]] : [],
    ),
  );
}

/** What makes the folder hold what a download would. Like git, it takes no note of empty folders. */
export function changesToSave(workspace: Workspace): FolderChange[] {
  const { model, baseline, packaging } = workspace;
  const outside = [...model.files.keys()].find((file) => !file.startsWith(packaging.mount));
  if (outside)
    throw new InputError(
      `The folder holds only ${packaging.mount}, so it has no place for ${outside}. Download the zip instead.`,
    );
  const before = packWorkspace({ ...workspace, model: { files: baseline, layers: model.layers } }, 'whole');
  const after = packWorkspace(workspace, 'whole');
  const withoutFolder = (entry?: Entry): Entry | undefined => (entry?.kind === 'folder' ? undefined : entry);
  const originals = originalsOf(workspace);
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((path) => ({
      path,
      before: withoutFolder(before.get(path)),
      after: withoutFolder(after.get(path)),
      like: before.has(path) ? undefined : originals.get(path),
    }))
    .filter((change) => !haveSameContent(change.before, change.after));
}

/** What brings a deployment folder, whose mark is `oldMark`, up to date. */
export function changesToDeployment(folder: string, oldMark: string, files: Files): FolderChange[] {
  const written = markedPaths(oldMark);
  return Array.from(deploymentEdits(files, written), ([path, text]) => ({
    path: folder + path,
    before: written.has(path) ? 'written' : undefined,
    after: text === null ? undefined : textEntry(text),
  }));
}
