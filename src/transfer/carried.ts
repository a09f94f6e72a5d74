// The model lists its binary files and links, so that changes can move them. Their bytes stay in the packaging.
import type { Model } from '../project/model';
import { type Entries, type Entry, ordinaryMode } from './entries';
import { followLinks } from './links';
import { modelPathOf, type Omission, type Packaging, type Workspace, zipPathOf } from './workspace';

type Carried = Required<Pick<Model, 'links' | 'binaries'>>;

/** The model's links and binary files as they were opened. */
export function carriedPaths(packaging: Packaging): Carried {
  const [links, binaries] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, entry] of packaging.extras) {
    const file = modelPathOf(packaging, path);
    if (file === undefined) continue;
    if (entry.kind === 'link') links.set(file, entry.target);
    else binaries.set(entry.kind === 'folder' ? `${file}/` : file, file);
  }
  return { links, binaries };
}

export function carriedNow({ model, packaging }: Workspace): Carried {
  const opened = carriedPaths(packaging);
  return { links: model.links ?? opened.links, binaries: model.binaries ?? opened.binaries };
}

/** The model's links, binary files and empty folders, by their paths in the model as it is now. */
export function carriedEntries(workspace: Workspace): Entries {
  const { packaging } = workspace;
  const { links, binaries } = carriedNow(workspace);
  const entries = new Map<string, Entry>();
  for (const [path, opened] of binaries) {
    const entry = packaging.extras.get(zipPathOf(packaging, opened));
    if (entry) entries.set(path.replace(/\/$/, ''), entry);
  }
  for (const [path, target] of links) entries.set(path, { kind: 'link', target });
  return entries;
}

/** What could not be read on opening, under the paths that it has after moves, copies and deletions. */
export function omissionsNow(workspace: Workspace): Omission[] {
  const { model, packaging } = workspace;
  const [opened, { links, binaries }] = [carriedPaths(packaging), carriedNow(workspace)];
  const byFile = new Map(packaging.omissions.map((omission) => [omission.file, omission]));
  const openedAs = [
    ...binaries,
    ...[...links.keys()].map((link) => [link, model.cameFrom?.get(link) ?? link] as const),
  ];
  return [
    ...openedAs.flatMap(([file, first]) => {
      const message = byFile.get(first)?.message.replace(first, () => file);
      return message === undefined ? [] : { file, message };
    }),
    ...packaging.omissions.filter(({ file }) => !opened.links.has(file) && !opened.binaries.has(file)),
  ];
}

/** A text file's Unix permissions. One that was renamed or copied has those of its original. */
export function modeOf({ model, packaging }: Workspace, file: string): number {
  const opened = model.cameFrom?.get(file) ?? file;
  return (
    (opened.startsWith(packaging.mount) && packaging.modes.get(zipPathOf(packaging, opened))) || ordinaryMode
  );
}

/** The model with the files that its links show worked out anew. */
export function withLinksFollowed(workspace: Workspace): Model {
  const { model } = workspace;
  const text: Entry = { kind: 'file', bytes: new Uint8Array(), mode: ordinaryMode };
  const entries = new Map(carriedEntries(workspace));
  for (const file of model.files.keys()) entries.set(file, text);
  const { seen } = followLinks(entries, '');
  return { ...model, aliases: new Map([...seen].filter(([, real]) => model.files.has(real))) };
}
