import type { Files } from '../reclass/files';

/** All that the editor knows of a model. Everything else is derived from it. */
export interface Model {
  /** The user's text files. Only these are edited. */
  readonly files: Files;
  /** System and service classes lent by another zip or folder, to a repository that lacks them. */
  readonly layers: Files;
  /** Paths that reclass reaches through a symbolic link, each with the one of `files` that it shows. */
  readonly aliases?: ReadonlyMap<string, string>;
  /** The symbolic links, each with its target as written. */
  readonly links?: Files;
  /** The files that are not text, and the empty folders with a `/`, each with its path when it was opened. */
  readonly binaries?: Files;
  /** The files and links that were renamed or copied, each with its first path. */
  readonly cameFrom?: Files;
  /** The folder under `classes/cluster/` that the forms show, where there is a choice. */
  readonly cluster?: string;
}

export function modelOf(files: Files, cluster?: string): Model {
  return { files, layers: new Map(), cluster };
}

/** The files that reclass reaches through a symbolic link. */
export function linkedFiles({ aliases, files }: Model): Files {
  return new Map(
    [...(aliases ?? [])].flatMap(([path, target]) =>
      files.has(target) ? [[path, files.get(target) ?? '']] : [],
    ),
  );
}
