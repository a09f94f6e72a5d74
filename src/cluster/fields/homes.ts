import { toJson } from '../../yaml/json';
import { entriesOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { scopeFile } from '../nodes/scope-file';
import { clusterFolder } from '../open/class-names';
import { mergedIn, spellingIn } from './layers';
import { isMergedByAll, type Probe, type Site } from './sites';
import type { Vantage } from './vantage';

/** A file that a write goes to, and one of the probes that it is for. */
export interface Home {
  readonly file: string;
  readonly probe: Probe;
}

/** Where a site is written: in place if the scope owns that, and else in one file for all its roles if it can be. */
export function homesOf(draft: Draft, vantage: Vantage, { path, probes }: Site, value: Value): Home[] {
  const [probe] = probes;
  if (!probe) return [];
  const present = probes.flatMap((each) => {
    const top = each.layers.at(-1);
    return top && vantage.ownsLayer(top) ? [{ file: top.file, probe: each }] : [];
  });
  if (present.length === probes.length) return oneForEachFile(present);

  const file = bestFile(vantage, { path, probes }, value);
  if (file !== undefined) return [{ file, probe }];
  const { role } = probe.sample;
  if (probes.some(({ sample }) => sample.role !== role)) {
    const apart = probes.flatMap((each) => homesOf(draft, vantage, { path, probes: [each] }, value));
    return oneForEachFile(apart);
  }
  const scope =
    vantage.scope.kind === 'cluster' && role !== 'other' ? { kind: 'role' as const, role } : vantage.scope;
  return [{ file: scopeFile(draft, scope), probe }];
}

function oneForEachFile(homes: readonly Home[]): Home[] {
  return homes.filter((home, index) => homes.findIndex(({ file }) => file === home.file) === index);
}

function bestFile(vantage: Vantage, { path, probes }: Site, value: Value): string | undefined {
  const { project, scope } = vantage;
  const isParameter = path[0] === '_param';
  const winsOnEveryNode = (file: string): boolean =>
    probes.every(({ sample: { mergeOrder }, layers }) =>
      layers.every((layer) => mergeOrder.indexOf(mergedIn(layer)) <= mergeOrder.indexOf(file)),
    );
  // A key under `kubernetes:master` makes a master of any node, and a reference may not resolve on it.
  const isHarmless = isParameter && !toJson(value).includes('${');
  const staysInItsRoles = (file: string): boolean =>
    isHarmless ||
    scope.kind !== 'cluster' ||
    vantage.reachOf(file).every((role) => probes.some(({ sample }) => sample.role === role));
  const isInCluster = (file: string): boolean =>
    project.cluster === undefined ||
    vantage.isNodeFile(file) ||
    file.startsWith(clusterFolder(project.cluster));

  const ranked = (probes[0]?.sample.roots ?? [])
    .filter(({ file }) => vantage.owns(file) && isInCluster(file) && isMergedByAll(file, probes))
    .filter(({ file }) => winsOnEveryNode(file) && staysInItsRoles(file))
    .map(({ file, raw }, position) => ({
      file,
      rank: [
        Number(!vantage.isNodeFile(file)),
        isParameter ? vantage.reachOf(file).length : 0,
        isParameter ? (closestParameter(raw, String(path[1]))?.words ?? 0) : depthIn(raw, path),
        Number(isParameter && file.endsWith('/init.yml')),
        position,
      ],
    }));
  const compare = (a: number[], b: number[]): number =>
    a.map((value, index) => value - (b[index] ?? 0)).find(Boolean) ?? 0;
  return ranked.sort((a, b) => compare(a.rank, b.rank)).at(-1)?.file;
}

/** How much of a path a file has already. A reference in the way counts against it. */
function depthIn(parameters: Value | undefined, path: Path): number {
  let value = parameters;
  for (const [depth, key] of path.entries()) {
    if (typeof value === 'string') return -1;
    const spelling = spellingIn(value, String(key));
    if (spelling === undefined) return depth;
    value = dig(value, spelling);
  }
  return path.length;
}

/** The last parameter whose name starts with most of the same words. */
export function closestParameter(
  parameters: Value | undefined,
  name: string,
): { key: string; words: number } | undefined {
  const wanted = name.split('_');
  let closest: { key: string; words: number } | undefined;
  for (const [key] of entriesOf(dig(parameters, '_param'))) {
    const words = [...key.split('_'), undefined].findIndex((word, index) => word !== wanted[index]);
    if (words >= (closest?.words ?? 1)) closest = { key, words };
  }
  return closest;
}
