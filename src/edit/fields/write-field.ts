import { withoutMark } from '../../reclass/key-marks';
import type { Scope } from '../../spec/cluster-node';
import { keyAt } from '../../spec/describe-key';
import type { FieldOptions, RoleKey } from '../../spec/setting';
import { parseYaml } from '../../yaml/parse';
import { textOf } from '../../yaml/plain';
import { sameValue } from '../../yaml/python';
import { dig, isList, isMapping, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { chooseFiles, closestParameter } from './choose-files';
import { findKeys, type NodeKey, withLayers } from './find-keys';
import {
  type Layer,
  live,
  mergedIn,
  rawOf,
  referenceIn,
  replacedDepth,
  resolveRaw,
  spellingIn,
} from './layers';
import { ScopedModel } from './scoped-model';

/**
 * Gives keys a value for a scope. The value is raw: pass a user's text through `escapeReferences`.
 * A list replaces the merged list, and a mapping is merged into what other classes give.
 */
export function writeField(
  draft: Draft,
  scope: Scope,
  roleKeys: readonly RoleKey[],
  value: Value,
  options: FieldOptions = {},
): void {
  const model = ScopedModel.of(draft.project, scope);
  const groups = findKeys(model, roleKeys, options);
  if (groups.length === 0) throw new Refusal('No node here has this setting.');
  for (const keys of groups) {
    const wanted = isList(value) && keys[0] ? keepReferences(keys[0], value) : value;
    if (!options.pin && keys.every(({ on, layers }) => sameValue(rawOf(on, layers), wanted))) continue;
    if (isList(wanted) && options.follow !== false && writeItemParameter(draft, model, keys, wanted))
      continue;
    for (const [file, key] of chooseFiles(draft, model, keys, wanted)) {
      if (isList(wanted)) writeShare(draft, model, file, key, wanted);
      else putValue(draft, file, key, wanted);
    }
  }
}

function itemsOf({ on }: NodeKey, layers: readonly Layer[]): readonly Value[] {
  const raw = rawOf(on, layers);
  return isList(raw) ? raw : [];
}

/** An item that stays keeps its `${…}`. */
function keepReferences(key: NodeKey, items: readonly Value[]): Value[] {
  const textOn = (raw: Value): string | undefined => textOf(resolveRaw(key.on.node.parameters, raw));
  return items.map((item) => {
    const text = referenceIn(item) ? undefined : textOn(item);
    return (
      (text === undefined ? undefined : itemsOf(key, key.layers).find((raw) => textOn(raw) === text)) ?? item
    );
  });
}

/** Where one item changes and it is a parameter of the scope's own, the parameter changes. */
function writeItemParameter(
  draft: Draft,
  model: ScopedModel,
  keys: readonly NodeKey[],
  wanted: readonly Value[],
): boolean {
  const present = keys[0] ? itemsOf(keys[0], keys[0].layers) : [];
  const [index = -1, ...others] = [...wanted.keys()].filter(
    (each) => !sameValue(wanted[each], present[each]),
  );
  const path = referenceIn(present[index]);
  if (path?.[0] !== '_param' || others.length > 0 || wanted.length !== present.length) return false;
  // A list only borrows the address of something else.
  if (keyAt(model.project.target.keys, path)?.isIdentity || String(path[1]).endsWith('address')) return false;
  const tops = withLayers(
    model,
    keys.map((key) => ({ ...key, path })),
  ).flatMap(({ layers }) => layers.slice(-1));
  if (tops.length < keys.length || !tops.every((top) => model.ownsLayer(top))) return false;
  for (const { file, sourcePath } of tops)
    draft.edit(file, { set: sourcePath, value: wanted[index] ?? null });
  return true;
}

/** Lists add up across classes, so a file gets only its own share, and `~` only where that cannot do. */
function writeShare(
  draft: Draft,
  model: ScopedModel,
  file: string,
  key: NodeKey,
  wanted: readonly Value[],
): void {
  const shareBetween = (before: readonly Layer[], after: readonly Layer[]): Value[] | undefined => {
    const [head, tail] = [itemsOf(key, before), itemsOf(key, after)];
    const share = wanted.slice(head.length, Math.max(0, wanted.length - tail.length));
    return sameValue([...head, ...share, ...tail], wanted) ? share : undefined;
  };
  const merging = live(key.layers);
  for (const [index, layer] of [...merging.entries()].reverse()) {
    const share = model.ownsLayer(layer) && shareBetween(merging.slice(0, index), merging.slice(index + 1));
    if (!share) continue;
    if (share.length === 0 && merging.length > 1 && !layer.replaces) removeLayer(draft, layer);
    else draft.edit(layer.file, { set: layer.sourcePath, value: share });
    return;
  }
  const isListSoFar = merging.length === 0 || isList(rawOf(key.on, merging));
  const hasShare = merging.some((layer) => mergedIn(layer) === file);
  const added = isListSoFar && !hasShare ? shareBetween(merging, []) : undefined;
  putValue(draft, file, key, added ?? wanted, !added);
}

/** Sets a key in a file. With `replace` the key gets its `~`. */
export function putValue(
  draft: Draft,
  file: string,
  { on, path }: NodeKey,
  value: Value,
  replace = false,
): void {
  const content = parseYaml(draft.text(file) ?? '').value;
  const spelt: string[] = [];
  let found: Value | undefined = content;
  for (const step of ['parameters', ...path.map(String)]) {
    if (typeof found === 'string') {
      // A parent given by reference can take no key of its own, so it is spelt out.
      found = rawOf(on, [{ file, sourcePath: spelt, raw: found, replaces: false }]) ?? null;
      draft.edit(file, { set: [...spelt], value: found });
    }
    const spelling: string = spellingIn(found, step) ?? step;
    spelt.push(spelling);
    found = dig(found, spelling);
  }
  if (replace && !spelt.some((step) => step.startsWith('~'))) {
    const to = `~${withoutMark(path.at(-1) ?? '')}`;
    if (found !== undefined) draft.edit(file, { rename: [...spelt], to });
    spelt.splice(-1, 1, to);
  }
  const isParameter = path.length === 2 && path[0] === '_param';
  const after = isParameter ? closestParameter(dig(content, 'parameters'), String(path[1]))?.key : undefined;
  draft.edit(file, { set: spelt, value, after });
}

/** Removes a layer. A `~parent` stays even when it is empty, or what it replaces would come back. */
export function removeLayer(draft: Draft, layer: Layer): void {
  const { file, sourcePath } = layer;
  const parent = sourcePath.slice(0, replacedDepth(layer));
  const content = parseYaml(draft.text(file) ?? '').value;
  if (dig(content, ...sourcePath) === undefined) return;
  const isEmptied = sourcePath.slice(parent.length).every((_, extra) => {
    const holder = dig(content, ...sourcePath.slice(0, parent.length + extra));
    return isMapping(holder) && holder.size === 1;
  });
  draft.edit(
    file,
    parent.length > 0 && isEmptied ? { set: parent, value: new Map() } : { remove: sourcePath },
  );
}
