import { foldersAbove, isYamlPath, type Entries } from '../entries';
import type { Location } from '../workspace';
import { decodeText } from './text';

/** The folders, with their `/`, in which the rest of some path begins as the pattern says. */
function foldersHolding(paths: string[], pattern: RegExp): string[] {
  const found = paths.flatMap((path) =>
    ['', ...foldersAbove(path).map((folder) => `${folder}/`)].filter((folder) =>
      pattern.test(path.slice(folder.length)),
    ),
  );
  return [...new Set(found)];
}

const depthOf = (folder: string): number => folder.split('/').length;

function outermost(folders: string[]): string[] {
  const depth = folders.reduce((least, folder) => Math.min(least, depthOf(folder)), Infinity);
  return folders.filter((folder) => depthOf(folder) === depth).sort();
}

/** The name by which a cluster's classes call one another. Its folder may have been given another. */
function clusterName(entries: Entries, folder: string): string {
  const counts = new Map<string, number>();
  for (const [path, entry] of entries) {
    if (!path.startsWith(folder) || !isYamlPath(path) || entry.kind !== 'file') continue;
    const mentions = decodeText(entry.bytes)?.matchAll(/- +['"]?cluster\.(?!overrides\b)([\w-]+)/g) ?? [];
    for (const [, name = ''] of mentions) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const own = folder.split('/').at(-2);
  if (own && counts.has(own)) return own;
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? own ?? 'cluster';
}

/** Cluster folders that lie side by side are one model, in which the user chooses a cluster. */
function bareLocations(entries: Entries, folders: string[]): Location[] {
  const [only] = folders;
  if (only !== undefined && folders.length === 1) {
    const name = clusterName(entries, only);
    if (only.split('/').at(-2) !== name) return [{ root: only, mount: `classes/cluster/${name}/` }];
  }
  const parents = new Set(folders.map((folder) => folder.replace(/[^/]+\/$/, '')));
  return [...parents].map((parent) =>
    // What lies beside a folder named cluster is the other layers.
    /(^|\/)cluster\/$/.test(parent)
      ? { root: parent.slice(0, -'cluster/'.length), mount: 'classes/' }
      : { root: parent, mount: 'classes/cluster/' },
  );
}

/** The outermost models among the entries: whole ones, or else bare cluster folders. */
export function findModels(entries: Entries): Location[] {
  const paths = [...entries]
    .filter(([path, { kind }]) => kind === 'link' || (kind === 'file' && isYamlPath(path)))
    .map(([path]) => path);
  const clusters = new Set(
    foldersHolding(paths, /^(infra|kubernetes)(\/|\.yml$)/).filter((folder) =>
      entries.has(`${folder}init.yml`),
    ),
  );
  // A folder named nodes within a cluster holds classes for single nodes, and makes no model.
  const isInCluster = (root: string): boolean =>
    clusters.has('') || foldersAbove(root).some((folder) => clusters.has(`${folder}/`));
  const withClasses = foldersHolding(paths, /^(classes(\/|$)|reclass-config\.yml$)/);
  const roots =
    withClasses.length > 0
      ? withClasses
      : foldersHolding(paths, /^nodes\//).filter((root) => !isInCluster(root));
  if (roots.length > 0) return outermost(roots).map((root) => ({ root, mount: '' }));
  return bareLocations(entries, outermost([...clusters]));
}
