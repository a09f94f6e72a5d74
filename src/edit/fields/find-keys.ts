import { withoutMark } from '../../reclass/key-marks';
import { keyAt } from '../../spec/describe-key';
import type { FieldOptions, RoleKey } from '../../spec/setting';
import { sameValue } from '../../yaml/python';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import { type Layer, layersAt, live, mergedIn, rawOf, referenceIn, resolveRaw } from './layers';
import type { Representative, ScopedModel } from './scoped-model';

/** The pillar key at which a field is read and written, on one representative. */
export interface NodeKey {
  readonly on: Representative;
  readonly path: Path;
  /** The keys whose references led here, from the field's own on. */
  readonly via: readonly Path[];
  /** The layers that make the scope's own value. */
  readonly layers: readonly Layer[];
  /** Layers of a narrower scope, here or on the way, which change the value for some nodes. */
  readonly narrower: readonly Layer[];
}

const mostReferences = 16;

/** Where keys lead in a scope, through the parameters that they refer to. Keys with one path are together. */
export function findKeys(
  model: ScopedModel,
  roleKeys: readonly RoleKey[],
  { follow = true, keep = [] }: FieldOptions = {},
): NodeKey[][] {
  let keys = roleKeys.flatMap(({ role, path }) =>
    model
      .representing(role)
      // A key of a service that the node does not run would start that service. A rack's class reaches both roles.
      .filter(
        (on) =>
          !keyAt(model.project.target.keys, path.slice(0, 1))?.ofServices ||
          (model.scope.kind === 'rack' ? model.representatives : [on]).every(
            ({ node }) => dig(node.parameters, ...path.slice(0, 2)) !== undefined,
          ),
      )
      .map((on): NodeKey => ({ on, path, via: [], layers: [], narrower: [] })),
  );
  for (let hop = 0; ; hop++) {
    const paths = new Set(keys.map(({ path }) => JSON.stringify(path)));
    const groups = [...paths].map((text) =>
      withLayers(
        model,
        keys.filter(({ path }) => JSON.stringify(path) === text),
      ),
    );
    if (!follow || hop === mostReferences) return groups;
    const found = groups.flat();
    keys = found.map((key) => {
      const path = parameterBehind(model, key);
      return path && !keep.includes(path.join(':')) ? { ...key, path, via: [...key.via, key.path] } : key;
    });
    if (keys.every((key, index) => key === found[index])) return groups;
  }
}

export function isMergedByAll(file: string, keys: readonly NodeKey[]): boolean {
  return keys.every(({ on }) => on.mergeOrder.includes(file));
}

/** Whether a layer is in a class of the cluster that only some of the keys' roles include. */
export function isForSomeRoles(model: ScopedModel, layer: Layer, keys: readonly NodeKey[]): boolean {
  return model.owns(mergedIn(layer)) && !isMergedByAll(mergedIn(layer), keys);
}

/**
 * Tells the scope's layers from narrower ones, for keys with one path. A role's layer is narrower than the
 * cluster, unless the cluster's value is one that each role repeats.
 */
export function withLayers(model: ScopedModel, keys: readonly NodeKey[], isRepeated?: boolean): NodeKey[] {
  const isOwn = (layer: Layer | undefined): boolean => layer !== undefined && model.owns(mergedIn(layer));
  const all = keys.map((key) => ({ ...key, layers: layersAt(key.on, key.path) }));
  const only = (isKept: (layer: Layer) => boolean): NodeKey[] =>
    all.map((key) => {
      const isShown = (layer: Layer): boolean =>
        isOwn(layer) ? isKept(layer) : !model.isNodeFile(mergedIn(layer));
      const later = key.layers.slice(key.layers.findLastIndex(isShown) + 1);
      return { ...key, layers: key.layers.filter(isShown), narrower: [...key.narrower, ...later] };
    });
  const [withRoles, common] = [only(() => true), only((layer) => !isForSomeRoles(model, layer, keys))];
  isRepeated ??=
    withRoles.every(({ layers }) => layers.some(isOwn)) &&
    !common.every(({ layers }) => isOwn(layers.at(-1))) &&
    agree(withRoles);
  return isRepeated ? withRoles : common;
}

/** Mappings always do, since each of their keys is judged by itself. */
function agree(keys: readonly NodeKey[]): boolean {
  const raws = keys.map(({ on, layers }) => rawOf(on, layers));
  const areSame = (values: (Value | undefined)[]): boolean =>
    values.every((each) => sameValue(each, values[0]));
  return raws.some(isMapping) || areSame(raws) || areSame(keys.map(({ on, layers }) => valueOf(on, layers)));
}

/** What layers come to on a node. */
export function valueOf(on: Representative, layers: readonly Layer[]): Value | undefined {
  const raw = rawOf(on, layers);
  return raw === undefined ? undefined : resolveRaw(on.node.parameters, raw);
}

function parameterBehind(model: ScopedModel, key: NodeKey): Path | undefined {
  const layers = live(key.layers);
  const top = layers.at(-1);
  const path =
    top?.referredBy === undefined ? referenceIn(top?.raw) : top.sourcePath.slice(1).map(withoutMark);
  if (path?.[0] !== '_param' || keyAt(model.project.target.keys, path)?.isIdentity) return undefined;
  // A list that other classes add to is more than the parameter.
  if (layers.length > 1 && layers.some(({ raw }) => typeof raw === 'object' && raw !== null))
    return undefined;
  return layersAt(key.on, path).some(({ file }) => model.isNodeFile(file)) ? undefined : path;
}
