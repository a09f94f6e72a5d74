import { foldersAbove, isYamlPath } from '../../project/paths';
import { configFile, folderInModel, readSettings } from '../../reclass/settings';
import type { Entries } from '../entries';
import { realPath } from '../links';
import type { ModelLocation } from '../workspace';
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

// Each costs a pass over all the paths.
const mostLevels = 10;
const mostConfigs = 20;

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
function bareLocations(entries: Entries, folders: string[]): ModelLocation[] {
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

function modelPaths(entries: Entries): string[] {
  return [...entries]
    .filter(([path, { kind }]) => kind === 'link' || (kind === 'file' && isYamlPath(path)))
    .map(([path]) => path);
}

function configIn(entries: Entries, folder: string): string | undefined {
  const entry = entries.get(realPath(entries, folder + configFile) ?? '');
  return entry?.kind === 'file' ? decodeText(entry.bytes) : undefined;
}

/** Where a folder's `inventory_base_uri` leads. An absolute one is a path on another machine, so its end must do. */
function baseOf(entries: Entries, paths: string[], folder: string): string {
  const config = configIn(entries, folder);
  if (config === undefined) return folder;
  const { baseFolder, nodesFolder, classesFolder } = readSettings(config).settings;
  const holdsModel = (base: string): boolean =>
    [nodesFolder, classesFolder].some((name) =>
      paths.some((path) => `${path}/`.startsWith(`${base}${name}/`)),
    );
  const parts = baseFolder.split('/').slice(-mostLevels);
  const named = [...parts.keys(), parts.length]
    .flatMap((start) => folderInModel(`./${folder}${parts.slice(start).join('/')}`) ?? [])
    .map((base) => base && `${base}/`);
  const below = (): string[] =>
    outermost(foldersHolding(paths, /^(classes|nodes)\//).filter((base) => base.startsWith(folder)));
  return named.find(holdsModel) ?? below().slice(0, 1).find(holdsModel) ?? folder;
}

/** The text of a `reclass-config.yml` that lies outside the model and names it as its base. */
export function outerConfig(entries: Entries, { root, mount }: ModelLocation): string | undefined {
  if (mount || entries.has(root + configFile)) return undefined;
  const paths = modelPaths(entries);
  const folder = outermost(foldersHolding(paths, /^reclass-config\.yml$/))
    .slice(0, mostConfigs)
    .find((each) => baseOf(entries, paths, each) === root);
  return folder === undefined ? undefined : configIn(entries, folder);
}

/** The outermost models among the entries: whole ones, or else bare cluster folders. */
export function findModels(entries: Entries): ModelLocation[] {
  const paths = modelPaths(entries);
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
  const bases = outermost(roots).map((root, index) =>
    index < mostConfigs ? baseOf(entries, paths, root) : root,
  );
  if (bases.length > 0) return [...new Set(bases)].map((root) => ({ root, mount: '' }));
  return bareLocations(entries, outermost([...clusters]));
}
