import type { Model } from '../../project/model';
import { applyEdits, editsBetween, type Files } from '../../reclass/files';
import { carriedNow, carriedPaths, withLinksFollowed } from '../../transfer/carried';
import type { Workspace } from '../../transfer/workspace';
import { type ChangedFile, fileChanges } from './file-changes';

/** The texts, and a line that stands for each link and binary file. */
function shownAsText(files: Files, { links, binaries }: Required<Pick<Model, 'links' | 'binaries'>>): Files {
  return new Map([
    ...[...links].map(([path, target]) => [path, `A link to ${target}\n`] as const),
    ...[...binaries].flatMap(([path, opened]) =>
      path.endsWith('/') ? [] : [[path, `The binary file opened as ${opened}\n`] as const],
    ),
    ...files,
  ]);
}

/** A renamed file is one change, under its new name. */
export function changesSinceOpened(workspace: Workspace): ChangedFile[] {
  const { model, baseline, packaging } = workspace;
  const before = shownAsText(baseline, carriedPaths(packaging));
  const changes = fileChanges(before, editsBetween(before, shownAsText(model.files, carriedNow(workspace))));
  const deleted = new Set(changes.flatMap(({ file, after }) => (after === undefined ? file : [])));
  // A file that moved without a record is known by its text.
  const byText = new Map([...deleted].map((file) => [before.get(file), file]));
  return changes
    .map((change) => {
      if (change.before !== undefined) return change;
      const from = model.cameFrom?.get(change.file) ?? (change.after && byText.get(change.after));
      return from && deleted.delete(from) ? { ...change, from, before: before.get(from) } : change;
    })
    .filter(({ file, after }) => after !== undefined || deleted.has(file));
}

/** The model with one link or binary file as it was opened. */
export function withCarriedReverted(workspace: Workspace, { file, from = file }: ChangedFile): Model {
  const [opened, now] = [carriedPaths(workspace.packaging), carriedNow(workspace)];
  const reverted = (table: 'links' | 'binaries'): Files =>
    applyEdits(
      now[table],
      new Map([
        [file, null],
        [from, opened[table].get(from) ?? null],
      ]),
    );
  return withLinksFollowed({
    ...workspace,
    model: { ...workspace.model, links: reverted('links'), binaries: reverted('binaries') },
  });
}
