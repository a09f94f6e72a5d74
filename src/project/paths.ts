/** The folders that lead to a path, outermost first: `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

/** In order of path, the same in every locale. */
export function sortedByPath<T>(items: Iterable<[string, T]>): Map<string, T> {
  return new Map([...items].sort(([a], [b]) => (a < b ? -1 : Number(a > b))));
}

export function isYamlPath(path: string): boolean {
  return /\.ya?ml$/.test(path);
}
