import { type Model, modelOf } from '../project/model';
import type { Files } from '../reclass/files';
import type { Entries } from './entries';

/** Where the model lies among the files that were opened. */
export interface ModelLocation {
  /** The folder of the zip that holds it: empty, or ending in `/`. */
  readonly root: string;
  /** What that folder is to reclass: empty for a whole model, or such as `classes/cluster/`. */
  readonly mount: string;
}

/** A file or link of the model that cannot be read. The download keeps it all the same. */
export interface Omission {
  readonly file: string;
  /** A sentence that names the file, the cause and the cure. */
  readonly message: string;
}

/** What a download needs beside the model's text. Its paths are those of the zip. */
export interface Packaging extends ModelLocation {
  /** Binary files, links, empty folders, and files outside the model. */
  readonly extras: Entries;
  /** The Unix permissions of the model's files, where they are not 644. */
  readonly modes: ReadonlyMap<string, number>;
  readonly omissions: readonly Omission[];
}

/** A model with all that is needed to save it, review it and hand it back. Plain data. */
export interface Workspace {
  readonly model: Model;
  /** The model's files as they were opened or created. */
  readonly baseline: Files;
  readonly origin: 'new' | 'opened';
  readonly packaging: Packaging;
}

export function newWorkspace(files: Files): Workspace {
  return {
    model: modelOf(files),
    baseline: files,
    origin: 'new',
    packaging: { root: '', mount: '', extras: new Map(), modes: new Map(), omissions: [] },
  };
}

/** A zip's path as the model names it, or undefined for one outside the model. */
export function modelPathOf({ root, mount }: ModelLocation, path: string): string | undefined {
  return path.startsWith(root) ? mount + path.slice(root.length) : undefined;
}

/** Where a file of the model lies in the zip. The file must be under `mount`. */
export function zipPathOf({ root, mount }: ModelLocation, file: string): string {
  return root + file.slice(mount.length);
}

/** The one folder that holds all the paths, with its `/`, or else the empty string. */
export function topFolder(paths: Iterable<string>): string {
  const tops = new Set([...paths].map((path) => path.slice(0, path.indexOf('/') + 1)));
  return tops.size === 1 ? ([...tops][0] ?? '') : '';
}
