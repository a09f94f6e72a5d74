import type { Scope } from '../../spec/cluster-node';
import type { RoleKey } from '../../spec/setting';
import { isList, isMapping } from '../../yaml/value';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { chooseFiles } from './choose-files';
import { findKeys, isForSomeRoles, type NodeKey, withLayers } from './find-keys';
import { type Layer, live, mergedIn, placeOfLayer, rawOf, replacedDepth } from './layers';
import { ScopedModel } from './scoped-model';
import { putValue, removeLayer } from './write-field';

/** A parent this close to the top holds too much to be copied. */
const shallowestCopy = 3;

/** Takes keys away for a scope. reclass cannot delete a key, so an inherited one goes by replacing its parent. */
export function unsetField(draft: Draft, scope: Scope, roleKeys: readonly RoleKey[]): void {
  // One at a time, since each may copy the parent of the next.
  for (const each of roleKeys) {
    const model = ScopedModel.of(draft.project, scope);
    const keys = findKeys(model, [each], { follow: false }).flat();
    const withoutOwn = (layer: Layer): Layer =>
      model.ownsLayer(layer) ? { ...layer, raw: undefined, replaces: replacedDepth(layer) > 0 } : layer;
    const inherited = keys.flatMap(({ layers }) => live(layers.map(withoutOwn))).at(-1);
    if (inherited) hideInherited(draft, model, keys, each, inherited);
    else
      for (const layer of keys.flatMap(({ layers }) => layers))
        if (model.ownsLayer(layer)) removeLayer(draft, layer);
  }
}

function hideInherited(
  draft: Draft,
  model: ScopedModel,
  keys: readonly NodeKey[],
  { path }: RoleKey,
  inherited: Layer,
): void {
  if (keys.some(({ on, layers }) => isList(rawOf(on, layers)))) {
    for (const [file, key] of chooseFiles(draft, model, keys, [])) putValue(draft, file, key, [], true);
    return;
  }
  if (path.length <= shallowestCopy) {
    const message = `${path.join(':')} is inherited, so it can be changed here but not removed.`;
    throw new Refusal(message, placeOfLayer(model.project, inherited));
  }
  const parents = withLayers(
    model,
    keys.map((key) => ({ ...key, path: path.slice(0, -1) })),
    keys.some(({ layers }) => layers.some((layer) => isForSomeRoles(model, layer, keys))),
  );
  for (const [file, parent] of chooseFiles(draft, model, parents, null)) {
    const raw = rawOf(parent.on, parent.layers);
    const kept = new Map(isMapping(raw) ? raw : []);
    kept.delete(String(path.at(-1)));
    const mustReplace = parent.layers.some((layer) => mergedIn(layer) !== file);
    putValue(draft, file, parent, kept, mustReplace);
    if (mustReplace && kept.size > 0) {
      draft.note(
        `reclass cannot remove an inherited key, so ${parent.path.join(':')} is now copied here without ` +
          `${path.at(-1)}, and no longer follows the original.`,
        { file, line: 1 },
      );
    }
  }
}
