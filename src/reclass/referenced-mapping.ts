import type { Scalar } from '../yaml/value';
import { readKeys } from './merge';
import { isPlainLayers } from './merge-layers';
import type { Outcomes } from './outcomes';
import { noFile, pathOfSite, sectionSite, type TreeProblem } from './problem';
import { wholeReference } from './render-template';
import type { Settings } from './settings';
import { dict, type Dict, isShape, type Link, noPrefix, type Shape, type Tree } from './tree';

/** Not a fault: the result depends on what reclass happens to resolve first. See `OrderedEvaluation`. */
export const orderMatters: TreeProblem = { kind: 'limit', message: '', site: sectionSite(noFile, '') };

/** A referenced mapping brings its values to a merge, and not the prefixes and layers that they came from. */
export function asResolved(source: Dict, outcomes: Outcomes, isResolvedYet: (tree: Tree) => boolean): Dict {
  if (!outcomes.spend(1 + source.entries.size / 4, source)) return dict(new Map(), source.site);
  const entries = new Map<Scalar, Tree>();
  let isChanged = source.prefix !== noPrefix;
  source.entries.forEach((tree, key) => {
    let resolved = tree;
    if (tree.kind === 'dict') resolved = asResolved(tree, outcomes, isResolvedYet);
    else if (isShape(tree)) resolved = tree.prefix === noPrefix ? tree : { ...tree, prefix: noPrefix };
    else if (tree.kind === 'layers' || tree.prefix !== noPrefix) {
      const mayHoldMappings = tree.kind === 'layers' && tree.layers.some((layer) => layer.kind === 'dict');
      if (mayHoldMappings || !(isPlainLayers(tree) || isResolvedYet(tree))) outcomes.report(orderMatters);
      resolved = linkTo(tree);
    } else if (tree.kind === 'template' && wholeReference(tree)) resolved = linkTo(tree);
    isChanged ||= resolved !== tree;
    entries.set(key, resolved);
  });
  return isChanged ? dict(entries, source.site) : source;
}

function linkTo(target: Tree): Link {
  return { kind: 'link', site: target.site, prefix: noPrefix, target };
}

/** A merge reads the keys of a linked mapping, such as a `~key` under a `~key`, only if it is resolved by then. */
export function noteUnreadKeys(linked: Shape, outcomes: Outcomes, settings: Settings): Shape {
  if (linked.kind !== 'dict') return linked;
  const resolved = asResolved(linked, outcomes, () => true);
  if (readKeys(resolved, settings, () => undefined) !== resolved) outcomes.report(orderMatters);
  return linked;
}

/** Whether a tree lies under an earlier top-level key than the one being resolved, as `_param` mostly does. */
export function liesEarlier(tree: Tree, root: Dict, inProgress: readonly Tree[]): boolean {
  const [outermost, section] = inProgress;
  const path = pathOfSite(tree.site);
  let found: Tree | undefined = root;
  for (const key of path) found = found?.kind === 'dict' ? found.entries.get(key) : undefined;
  if (found !== tree || outermost !== root) return false;
  for (const [key, child] of root.entries) {
    if (child === section) return false;
    if (key === path[0]) return true;
  }
  return false;
}
