import type { FileOrigin, ListedFile } from '../../project/list-files';
import { foldersAbove } from '../../project/paths';

export interface TreeRow {
  /** A folder's path ends in `/`. */
  readonly path: string;
  /** Folders that hold nothing but one folder share its row. */
  readonly name: string;
  readonly depth: number;
  /** Undefined for a file. */
  readonly isOpen?: boolean;
  /** A folder has an origin where all its files share one, and is otherwise the user's own. */
  readonly origin: FileOrigin;
}

export interface TreeFolder {
  readonly children: Map<string, TreeFolder | ListedFile>;
  origin: FileOrigin;
}

export function folderTree(files: readonly ListedFile[]): TreeFolder {
  const root: TreeFolder = { children: new Map(), origin: 'own' };
  for (const listed of files) {
    let folder = root;
    for (const name of listed.file.split(/(?<=\/)/)) {
      const child =
        folder.children.get(name) ??
        (name.endsWith('/') ? { children: new Map(), origin: listed.origin } : listed);
      folder.children.set(name, child);
      if (!('children' in child)) break;
      if (child.origin !== listed.origin) child.origin = 'own';
      folder = child;
    }
  }
  return root;
}

/** A folder's slash is left out of the comparison, or `lab-2/` would come before `lab/`. */
function inTreeOrder(a: string, b: string): number {
  const [isAFolder, isBFolder] = [a.endsWith('/'), b.endsWith('/')];
  if (isAFolder && isBFolder) return a.slice(0, -1) < b.slice(0, -1) ? -1 : 1;
  return Number(isBFolder) - Number(isAFolder);
}

/** The rows in view, folders first. */
export function treeRows(
  folder: TreeFolder,
  isOpen: (path: string) => boolean,
  parent = '',
  depth = 0,
): TreeRow[] {
  const children = [...folder.children].sort(([a], [b]) => inTreeOrder(a, b));
  return children.flatMap(([first, child]) => {
    if (!('children' in child)) return { path: child.file, name: first, depth, origin: child.origin };
    let [name, inner] = [first, child];
    for (;;) {
      const [only] = inner.children.size === 1 ? inner.children : [];
      if (!only || !('children' in only[1])) break;
      [name, inner] = [name + only[0], only[1]];
    }
    const path = parent + name;
    const row = { path, name: name.slice(0, -1), depth, origin: inner.origin, isOpen: isOpen(path) };
    return [row, ...(row.isOpen ? treeRows(inner, isOpen, path, depth + 1) : [])];
  });
}

/** A file's path, and that of each folder above it. */
export function pathsTo(file: string): string[] {
  return [...foldersAbove(file).map((folder) => `${folder}/`), file];
}
