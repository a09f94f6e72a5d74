import { applyEdits, editsBetween, type FileEdits, type Files } from '../../reclass/files';
import { carriedNow, carriedPaths, withLinksFollowed } from '../carried';
import type { Workspace } from '../workspace';

export interface Followed {
  /** With all that the folder now holds, but for the texts in `taken`, which make an undo step. */
  readonly workspace: Workspace;
  /** What changed on disk alone. */
  readonly taken: FileEdits;
  /** The disk's side of the files that changed on both. They keep their old baseline until the user chooses. */
  readonly conflicts: FileEdits;
}

function only<Value>(table: Iterable<[string, Value]>, keeps: (path: string) => boolean): Map<string, Value> {
  return new Map([...table].filter(([path]) => keeps(path)));
}

/** Brings a workspace up to its folder, opened anew as `disk`, and keeps every unsaved edit. */
export function followDisk(ours: Workspace, disk: Workspace): Followed {
  const { model, baseline } = ours;
  const differsFrom = (other: Files, file: string): boolean => model.files.get(file) !== other.get(file);
  const onDisk = only(editsBetween(baseline, disk.baseline), (file) => differsFrom(disk.baseline, file));
  const conflicts = only(onDisk, (file) => differsFrom(baseline, file));
  const oldTexts = new Map([...conflicts.keys()].map((file) => [file, baseline.get(file) ?? null]));

  const [was, now, is] = [carriedPaths(ours.packaging), carriedNow(ours), carriedPaths(disk.packaging)];
  const isSaved = (path: string): boolean => !was.binaries.has(path) && is.binaries.has(path);
  const moved = only(editsBetween(was.binaries, now.binaries), (path) => !isSaved(path));
  const workspace: Workspace = {
    ...disk,
    baseline: applyEdits(disk.baseline, oldTexts),
    model: {
      ...model,
      layers: new Map([...model.layers, ...disk.model.layers]),
      links: applyEdits(is.links, editsBetween(was.links, now.links)),
      binaries: applyEdits(is.binaries, moved),
      cameFrom: only(model.cameFrom ?? [], (path) => !disk.baseline.has(path) && !is.links.has(path)),
    },
  };
  const taken = only(onDisk, (file) => !conflicts.has(file));
  const files = applyEdits(model.files, taken);
  const { aliases } = withLinksFollowed({ ...workspace, model: { ...workspace.model, files } });
  return { workspace: { ...workspace, model: { ...workspace.model, aliases } }, taken, conflicts };
}
