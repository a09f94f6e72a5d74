/** The folders that lead to a path, outermost first: `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end));
  return folders;
}

/** In order of path, the same in every locale. */
export function sortedByPath<T>(items: Iterable<[string, T]>): Map<string, T> {
  return new Map([...items].sort(([a], [b]) => (a < b ? -1 : Number(a > b))));
}

export function isYamlPath(path: string): boolean {
  return /\.ya?ml$/.test(path);
}
