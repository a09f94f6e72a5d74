import { withoutMark } from '../../reclass/key-marks';
import type { Scope } from '../../spec/cluster-node';
import type { FieldOptions, RoleKey } from '../../spec/setting';
import { sameValue } from '../../yaml/python';
import type { Draft } from '../draft';
import { findKeys, type NodeKey } from './find-keys';
import { type Layer, layersAt, rawOf, replacedDepth } from './layers';
import { ScopedModel } from './scoped-model';
import { removeLayer } from './write-field';

/** The layers that would make a key's value if the scope's files said nothing of it. */
export function inheritedLayers(model: ScopedModel, { layers }: NodeKey): Layer[] {
  return layers.filter((layer) => !model.ownsLayer(layer));
}

/** Whether the scope sets a key in place of what its nodes would otherwise have. */
export function overrides(model: ScopedModel, key: NodeKey, { hasDefault }: FieldOptions = {}): boolean {
  const { on, path } = key;
  const own = key.layers.at(-1);
  if (!own || !model.ownsLayer(own)) return false;
  const inherited = rawOf(on, inheritedLayers(model, key));
  if (replacedDepth(own) > 0) return !sameValue(inherited, rawOf(on, [own]));
  const { kind } = model.scope;
  if (kind === 'node' || kind === 'group' || kind === 'rack' || inherited !== undefined) return true;
  if (kind === 'cluster' || path[0] === '_param') return false;
  // A key that a role adds to something inherited is an override too.
  const extendsParent = layersAt(on, path.slice(0, -1)).some((layer) => !model.ownsLayer(layer));
  return hasDefault === true || (extendsParent && typeof own.raw !== 'object');
}

/** Removes the scope's overrides of keys, so that its nodes get the inherited values again. */
export function resetField(
  draft: Draft,
  scope: Scope,
  roleKeys: readonly RoleKey[],
  options?: FieldOptions,
): void {
  const model = ScopedModel.of(draft.project, scope);
  const inCopies: [NodeKey, Layer][] = [];
  for (const key of findKeys(model, roleKeys, options).flat()) {
    const own = key.layers.at(-1);
    if (!own || !overrides(model, key, options)) continue;
    const isInCopy = replacedDepth(own) > 0;
    const inherited = isInCopy ? rawOf(key.on, inheritedLayers(model, key)) : undefined;
    if (inherited === undefined) removeLayer(draft, own);
    else draft.edit(own.file, { set: own.sourcePath, value: inherited });
    if (isInCopy) inCopies.push([key, own]);
  }
  // A `~parent` that has become the same as what it replaces has no more reason to be there.
  for (const [key, own] of inCopies) {
    const { representatives } = ScopedModel.of(draft.project, scope);
    const on = representatives.find(({ role }) => role === key.on.role) ?? key.on;
    const layers = layersAt(on, own.sourcePath.slice(1, replacedDepth(own)).map(withoutMark));
    const index = layers.findIndex(({ file, referredBy }) => file === own.file && referredBy === undefined);
    const copy = layers[index];
    if (copy && sameValue(rawOf(on, layers.slice(0, index)), rawOf(on, [copy]))) removeLayer(draft, copy);
  }
}
