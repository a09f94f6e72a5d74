import { clusterFolder, isSecretsFile } from '../../project/class-names';
import { toJson } from '../../yaml/json';
import { entriesOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { scopeFile } from '../nodes/scope-file';
import { Refusal } from '../outcome';
import { isMergedByAll, type NodeKey } from './find-keys';
import { mergedIn, placeOfLayer, spellingIn } from './layers';
import type { ScopedModel } from './scoped-model';

/**
 * The files in which keys with one path are written, each with a key that it serves: where the value stands if
 * the scope owns that, else one class for all their roles, else one for each role.
 */
export function chooseFiles(
  draft: Draft,
  model: ScopedModel,
  keys: readonly NodeKey[],
  value: Value,
): Map<string, NodeKey> {
  const [key] = keys;
  if (!key) return new Map();
  if (keys.every(({ layers }) => model.ownsLayer(layers.at(-1))))
    return new Map(keys.map((each) => [each.layers.at(-1)?.file ?? '', each]));
  const file = bestFile(model, keys, key.path, value);
  if (file !== undefined) return new Map([[file, key]]);

  const { role } = key.on;
  if (keys.every(({ on }) => on.role === role)) {
    const isForRole = model.scope.kind === 'cluster' && role !== 'other';
    return new Map([[scopeFile(draft, isForRole ? { kind: 'role', role } : model.scope), key]]);
  }
  const override = keys.flatMap(({ narrower }) => narrower).find((layer) => model.owns(mergedIn(layer)));
  if (override) {
    const message =
      'A role has its own value, and no class can hold one for all roles. Set this for each role.';
    throw new Refusal(message, placeOfLayer(model.project, override));
  }
  return new Map(keys.flatMap((each) => [...chooseFiles(draft, model, [each], value)]));
}

function bestFile(
  model: ScopedModel,
  keys: readonly NodeKey[],
  path: Path,
  value: Value,
): string | undefined {
  const { project, scope } = model;
  const isParameter = path[0] === '_param';
  const winsOnEveryNode = (file: string): boolean =>
    keys.every(({ on: { mergeOrder }, layers }) =>
      layers.every((layer) => mergeOrder.indexOf(mergedIn(layer)) <= mergeOrder.indexOf(file)),
    );
  // On another role, a service's key would start the service, and a reference may not resolve.
  const isHarmless = isParameter && !toJson(value).includes('${');
  const staysInItsRoles = (file: string): boolean =>
    isHarmless ||
    scope.kind !== 'cluster' ||
    model.reachedBy(file).every((each) => keys.some(({ on }) => on === each));
  const takesOverrides = (nodeFile: string): boolean =>
    !project.target.hasBareNodeFiles ||
    keys.some(({ layers }) => layers.some((layer) => mergedIn(layer) === nodeFile));
  const isInCluster = (file: string): boolean =>
    project.cluster === undefined ||
    (model.isNodeFile(file) ? takesOverrides(file) : file.startsWith(clusterFolder(project.cluster)));

  const ranked = (keys[0]?.on.roots ?? [])
    .filter(
      ({ file }) =>
        model.owns(file) && !isSecretsFile(file) && isInCluster(file) && isMergedByAll(file, keys),
    )
    .filter(({ file }) => winsOnEveryNode(file) && staysInItsRoles(file))
    .map(({ file, raw }) => ({
      file,
      rank: [
        Number(!model.isNodeFile(file)),
        Number(isParameter || !isInSubfolder(file) || depthIn(raw, path) > 1),
        isParameter ? model.reachedBy(file).length : 0,
        isParameter ? (closestParameter(raw, String(path[1]))?.words ?? 0) : depthIn(raw, path),
        Number(isParameter && file.endsWith('/init.yml')),
      ],
    }));
  // Of equals, the one that is merged last.
  return ranked
    .sort((a, b) => a.rank.map((each, index) => each - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .at(-1)?.file;
}

/** Such a class is about one thing, such as an engine, and may go with it. So it gets no keys of another kind. */
const isInSubfolder = (file: string): boolean => /classes\/cluster\/([^/]+\/){3}/.test(file);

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
