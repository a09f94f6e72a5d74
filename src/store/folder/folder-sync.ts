// Keeps the open model and its folder in step. The browser's storage holds the edits until they are saved.
import { create } from 'zustand';
import { applyEdits, type FileEdits } from '../../reclass/files';
import { deploymentFolder, deploymentMark } from '../../targets/deployment';
import { changesToDeployment, changesToSave } from '../../transfer/folder/changes-to-save';
import { followDisk } from '../../transfer/folder/follow-disk';
import type { Workspace } from '../../transfer/workspace';
import { flushDraftsInTime } from '../drafts';
import { messageOf } from '../message-of';
import { commitEdits, rebaseWorkspace, useModelStore } from '../model-store';
import { runJob } from '../run-job';
import { linkOf } from '../saving/folder-links';
import { withReader } from '../worker/reader';
import type { Folder } from './folder';
import { pickedFolder } from './picked-folder';
import { servedFolder } from './served-folder';

interface FolderState {
  /** The folder's. Undefined for a model that lives only in the browser. */
  readonly name?: string;
  /** Why the folder cannot be read. */
  readonly problem?: string;
  /** The disk's side of each file that has changed both there and here. */
  readonly conflicts: FileEdits;
}

export const useFolder = create<FolderState>(() => ({ conflicts: new Map() }));

interface Watch {
  readonly id: string;
  /** Of the folder as the workspace has it. */
  stamp?: string;
}

const pauseMs = { least: 1000, most: 10_000 };
let watch: Watch | undefined;
let lastStep: Promise<unknown> = Promise.resolve();

/** One step at a time, so that a read from before a save cannot land after it. */
function inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
  const result = lastStep.then(step);
  lastStep = result.catch(() => undefined);
  return result;
}

function workspaceOf(watched: Watch): Workspace {
  const { id, workspace, readOnly } = useModelStore.getState();
  if (watched === watch && id === watched.id && workspace && !readOnly) return workspace;
  throw new Error('The model is no longer being edited in this tab.');
}

/** Looks the link up each time, since another tab may have brought a restarted server's token. */
async function folderOf(watched: Watch): Promise<Folder | undefined> {
  const link = await linkOf(watched.id);
  if (!link || watched !== watch) return undefined;
  useFolder.setState({ name: link.name });
  return 'token' in link ? servedFolder(link.name, link.token) : pickedFolder(link.handle);
}

async function takeFromDisk(watched: Watch, folder: Folder): Promise<void> {
  const stamp = await folder.stamp();
  if (stamp !== watched.stamp) {
    const [source, { root, mount }] = [await folder.read(), workspaceOf(watched).packaging];
    const disk = await withReader((reader) => reader.reopen(source, { root, mount }));
    const { workspace, taken, conflicts } = followDisk(workspaceOf(watched), disk);
    rebaseWorkspace(workspace, { label: 'Take the changes on disk', edits: taken });
    useFolder.setState({ conflicts });
    watched.stamp = stamp;
  }
  useFolder.setState({ problem: undefined });
}

async function follow(watched: Watch): Promise<void> {
  for (let failures = 0; ;) {
    const [folder, started] = [await folderOf(watched), performance.now()];
    if (!folder) return;
    try {
      if (useModelStore.getState().readOnly) watched.stamp = undefined;
      else if (!document.hidden) await inTurn(() => takeFromDisk(watched, folder));
      failures = 0;
    } catch (error) {
      // A file may vanish while git is at work, and then the next try succeeds.
      if (++failures > 1 && watched === watch) useFolder.setState({ problem: messageOf(error) });
    }
    // A large folder is looked at less often.
    const pause = Math.min(pauseMs.least + 3 * (performance.now() - started), pauseMs.most);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** Follows the model's folder, if it has one, until the returned function is called. */
export function watchFolder(id: string): () => void {
  void follow((watch = { id }));
  return () => {
    watch = undefined;
    useFolder.setState({ conflicts: new Map() }, true);
  };
}

/** Does a step that the user has asked for, after the browser's question and a look at the disk. */
async function onRequest<Result>(
  mode: 'read' | 'readwrite',
  step: (watched: Watch, folder: Folder) => Promise<Result>,
): Promise<Result> {
  const watched = watch;
  const folder = watched && (await folderOf(watched));
  if (!folder) throw new Error('This model has no folder.');
  await folder.allow?.(mode);
  await flushDraftsInTime();
  return inTurn(() => takeFromDisk(watched, folder).then(() => step(watched, folder)));
}

export function reconnectFolder(): Promise<void> {
  return onRequest('read', () => Promise.resolve());
}

/** Or else the playbook would deploy the model as it was before. */
async function renewDeployment(folder: Folder, root: string): Promise<void> {
  const mark = await folder.entry(root + deploymentFolder + deploymentMark);
  if (mark?.kind !== 'file') return;
  const { files, reason } = await runJob('deployment', undefined, { signal: new AbortController().signal });
  if (reason) throw new Error(reason);
  const oldMark = new TextDecoder().decode(mark.bytes);
  if (files) await folder.write(changesToDeployment(root + deploymentFolder, oldMark, files));
}

export interface Saved {
  readonly count: number;
  /** The new files that should be private, where the folder cannot make them so. */
  readonly exposed: readonly string[];
  /** Why the folder's deploy/ was not written anew. */
  readonly notDeployed?: string;
}

/** Undefined, with nothing written, while some file has changed on both sides. */
export function saveToFolder(): Promise<Saved | undefined> {
  return onRequest('readwrite', async (watched, folder) => {
    if (useFolder.getState().conflicts.size > 0) return undefined;
    const saved = workspaceOf(watched);
    const changes = changesToSave(saved);
    await folder.write(changes);
    // What was typed during the save builds on it, and so is no conflict.
    rebaseWorkspace({ ...workspaceOf(watched), baseline: saved.model.files });
    const notDeployed = await renewDeployment(folder, saved.packaging.root).then(() => undefined, messageOf);
    // If this fails, the watch says so.
    await takeFromDisk(watched, folder).catch(() => undefined);
    const exposed = changes.flatMap(({ path, before, after }) =>
      !folder.setsModes && !before && after?.kind === 'file' && after.mode === 0o600 ? path : [],
    );
    return { count: changes.length, exposed, notDeployed };
  });
}

/** Ends a file's conflict with this text, or with none. The side that gives way stays on disk until the next save, or in the undo history. */
export function settleConflict(file: string, text: string | undefined, label: string): void {
  const { workspace } = useModelStore.getState();
  const conflicts = new Map(useFolder.getState().conflicts);
  if (!workspace) return;
  const onDisk = new Map([[file, conflicts.get(file) ?? null]]);
  rebaseWorkspace({ ...workspace, baseline: applyEdits(workspace.baseline, onDisk) });
  if (text !== workspace.model.files.get(file)) commitEdits(label, new Map([[file, text ?? null]]));
  conflicts.delete(file);
  useFolder.setState({ conflicts });
}
