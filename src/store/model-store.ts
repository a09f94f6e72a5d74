import { create } from 'zustand';
import type { Model } from '../project/model';
import { applyEdits, type FileEdits } from '../reclass/files';
import type { Workspace } from '../transfer/workspace';
import { type History, record, stepBack, stepForward, type UndoStep, withoutBurst } from './history';
import { changesNothing, patchBetween } from './model-patch';

export interface ModelState {
  /** Undefined, like the workspace, while no model is open. */
  readonly id: string | undefined;
  readonly name: string;
  readonly workspace: Workspace | undefined;
  /** Grows with every change to the model, and with every model that is loaded. */
  readonly revision: number;
  readonly readOnly: boolean;
  readonly past: readonly UndoStep[];
  readonly future: readonly UndoStep[];
}

const closed = { id: undefined, name: '', workspace: undefined, readOnly: false, past: [], future: [] };

export const useModelStore = create<ModelState>(() => ({ ...closed, revision: 0 }));

export function setOpenModel(loaded: {
  id: string;
  name: string;
  workspace: Workspace;
  readOnly?: boolean;
}): void {
  const { id, name, workspace, readOnly = false } = loaded;
  useModelStore.setState(({ revision }) => ({
    ...closed,
    id,
    name,
    workspace,
    readOnly,
    revision: revision + 1,
  }));
}

export function closeModel(): void {
  useModelStore.setState(({ revision }) => ({ ...closed, revision: revision + 1 }));
}

export function currentModel(): Model | undefined {
  return useModelStore.getState().workspace?.model;
}

/** A model that is named after a cluster takes that cluster's new name, and the old one again on undo. */
function nameAfter(name: string, before: Model, after: Model): string {
  const init = `classes/cluster/${name}/init.yml`;
  if (!before.files.has(init) || after.files.has(init)) return name;
  const added = [...after.files.keys()].filter((file) => !before.files.has(file));
  return added.flatMap((file) => /^classes\/cluster\/([^/]+)\/init\.yml$/.exec(file)?.[1] ?? [])[0] ?? name;
}

function changeHistory(change: (history: History) => History): void {
  const { name, workspace, past, future, readOnly, revision } = useModelStore.getState();
  if (!workspace || readOnly) return;
  const { model, ...steps } = change({ model: workspace.model, past, future });
  if (model === workspace.model) return;
  useModelStore.setState({
    ...steps,
    name: nameAfter(name, workspace.model, model),
    workspace: { ...workspace, model },
    revision: revision + 1,
  });
}

export interface CommitOptions {
  /** Commits with the same key that follow each other closely are undone together. */
  readonly burst?: string;
}

/** One undo step. It does nothing while the model is read-only. */
export function commitModel(label: string, update: (model: Model) => Model, options?: CommitOptions): void {
  const burst = options?.burst === undefined ? undefined : { key: options.burst, time: Date.now() };
  changeHistory((history) => record(history, label, update(history.model), burst));
}

export function commitEdits(label: string, edits: FileEdits, options?: CommitOptions): void {
  commitModel(label, (model) => ({ ...model, files: applyEdits(model.files, edits) }), options);
}

export function takeBackBurst(key: string): void {
  changeHistory((history) => withoutBurst(history, key));
}

export function undo(): void {
  changeHistory(stepBack);
}

export function redo(): void {
  changeHistory(stepForward);
}

/** Puts the model on what its folder now holds. Texts that come from there make one undo step. */
export function rebaseWorkspace(workspace: Workspace, taken?: { label: string; edits: FileEdits }): void {
  const { past, future, revision } = useModelStore.getState();
  const before = currentModel() ?? workspace.model;
  // A binary file is known by its path on disk, so its moves cannot be undone once that may have changed.
  const usable = (steps: readonly UndoStep[]): UndoStep[] =>
    steps.slice(steps.findLastIndex(({ patch }) => patch.binaries.size > 0) + 1);
  const base = changesNothing(patchBetween(before, workspace.model), before) ? before : workspace.model;
  const history = { model: base, past: usable(past), future: usable(future) };
  const files = applyEdits(base.files, taken?.edits ?? new Map());
  const { model, ...steps } = record(history, taken?.label ?? '', { ...base, files });
  useModelStore.setState({
    ...steps,
    workspace: { ...workspace, model },
    revision: revision + Number(model !== before),
  });
}

/** Shows another cluster of the same repository. No file changes, so it is allowed when read-only. */
export function showCluster(cluster: string): void {
  const { workspace, revision } = useModelStore.getState();
  if (!workspace) return;
  const model = { ...workspace.model, cluster };
  useModelStore.setState({ workspace: { ...workspace, model }, revision: revision + 1 });
}
