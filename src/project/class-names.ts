import type { Files } from '../reclass/files';
import type { Role, Scope } from '../spec/cluster-node';
import { byKeys } from '../yaml/revised-map';
import { isYamlPath } from './paths';

/**
 * In the order in which a node lists them, so that the narrower override wins. A rack has a class under
 * `rack_controls` once its control nodes need a key that would harm its compute nodes.
 */
export const ownClassKinds = ['racks', 'rack_controls', 'groups', 'nodes'] as const;

export type OwnClassKind = (typeof ownClassKinds)[number];

export const roleClasses: Readonly<Record<Exclude<Role, 'other'>, string>> = {
  master: 'infra.config',
  control: 'kubernetes.control',
  compute: 'kubernetes.compute',
};

export function clusterFolder(cluster: string): string {
  return `classes/cluster/${cluster}/`;
}

export function isInSharedLayer(file: string): boolean {
  return /^classes\/(system|service)\//.test(file);
}

/** The cluster in whose folder a file lies. */
export function clusterOfFile(file: string): string | undefined {
  return /^classes\/cluster\/([^/]+)\//.exec(file)?.[1];
}

const clustersOfFiles = byKeys((paths: string[]) => [
  ...new Set(paths.flatMap((path) => (isYamlPath(path) && clusterOfFile(path)) || [])),
]);

export function clustersIn(...maps: Files[]): string[] {
  return [...new Set(maps.flatMap(clustersOfFiles))].sort();
}

/** The cluster of the first class that is in one. */
export function clusterOfClasses(
  classes: readonly string[],
  clusters: ReadonlySet<string>,
): string | undefined {
  for (const name of classes) {
    if (!name.startsWith('cluster.')) continue;
    // A cluster's name may hold dots, and the longest wins.
    for (let end = name.length; end > 'cluster.'.length; end = name.lastIndexOf('.', end - 1)) {
      const cluster = name.slice('cluster.'.length, end);
      if (clusters.has(cluster)) return cluster;
    }
  }
  return undefined;
}

/** The class that holds the overrides of one node, group or rack. */
export function ownClass(cluster: string, kind: OwnClassKind, name: string): string {
  return `cluster.${cluster}.kubernetes.${kind}.${name}`;
}

export function ownClassFile(cluster: string, kind: OwnClassKind, name: string): string {
  return `${clusterFolder(cluster)}kubernetes/${kind}/${name}.yml`;
}

export function ownClassKindOf(scope: Extract<Scope, { kind: 'rack' | 'group' | 'node' }>): OwnClassKind {
  return scope.kind === 'rack' && scope.role ? 'rack_controls' : `${scope.kind}s`;
}

/** The node, group or rack whose overrides a class holds. */
export function ownerOfClass(className: string, kind: OwnClassKind): string | undefined {
  const [, found, name] = /^cluster\..+\.kubernetes\.(\w+)\.([^.]+)$/.exec(className) ?? [];
  return found === kind ? name : undefined;
}

/** The classes that say what a node is, less those with its own, its group's and its rack's overrides. */
export function sharedClasses(classes: readonly string[]): string[] {
  return classes.filter((name) => !ownClassKinds.some((kind) => ownerOfClass(name, kind)));
}

/** A class that only the nodes which use its secrets include. */
export const isSecretsFile = (file: string): boolean => file.endsWith('/secrets.yml');

/** What is lent as a whole: the system layer, or the service classes of one formula. */
export function lentUnitOf(file: string): string | undefined {
  return /^classes\/(system(?=\/)|service\/[^/.]+)/.exec(file)?.[0];
}

/** The class that a file is, by its path alone. */
export function classOfFile(file: string): string {
  return file.replace(/^classes\/|(\/init)?\.ya?ml$/g, '').replaceAll('/', '.');
}

/** Whether a class is in no cluster's folder, so that it serves each of them. */
export function servesEveryCluster(file: string): boolean {
  return file.startsWith('classes/') && clusterOfFile(file) === undefined;
}
