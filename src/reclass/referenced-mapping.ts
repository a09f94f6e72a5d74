import type { Scalar } from '../yaml/value';
import { isPlainLayers } from './merge-layers';
import type { Outcomes } from './outcomes';
import { noFile, pillarPathOf, sectionSite, type Problem } from './problem';
import { dict, isShape, noPrefix, type Dict, type Tree } from './tree';

/** Not a fault: the result depends on what reclass happens to resolve first. See `OrderedEvaluation`. */
export const orderMatters: Problem = { kind: 'limit', message: '', site: sectionSite(noFile, '') };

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
      resolved = { kind: 'link', site: tree.site, prefix: noPrefix, target: tree };
    }
    isChanged ||= resolved !== tree;
    entries.set(key, resolved);
  });
  return isChanged ? dict(entries, source.site) : source;
}

/** Whether a tree lies under an earlier top-level key than the one being resolved, as `_param` mostly does. */
export function liesEarlier(tree: Tree, root: Dict, inProgress: readonly Tree[]): boolean {
  const [outermost, section] = inProgress;
  const path = pillarPathOf(tree.site);
  let found: Tree | undefined = root;
  for (const key of path) found = found?.kind === 'dict' ? found.entries.get(key) : undefined;
  if (found !== tree || outermost !== root) return false;
  for (const [key, child] of root.entries) {
    if (child === section) return false;
    if (key === path[0]) return true;
  }
  return false;
}
