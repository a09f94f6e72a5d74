import { pythonStr } from '../yaml/python';
import type { Scalar } from '../yaml/value';
import { differingKeys, patchMap } from './patched-map';
import { nameOf, problemAt, type Trail, type TreeProblem } from './problem';
import type { Settings } from './settings';
import { constantPrefix, dict, type Dict, noPrefix, overridePrefix, type Tree } from './tree';
import { charge } from './work-budget';

/** Layers that are merged onto themselves double each time. */
const mostGrownLayers = 10_000;

/**
 * `growing` is for an `OrderedEvaluation`. A `remembered` merge of the same two trees gives the same tree, so
 * that after an edit the classes merge to mostly what they did before, and what that resolved to still holds.
 */
export type MergeMode = 'once' | 'growing' | 'remembered';

const remembered = new WeakMap<Tree, WeakMap<Tree, Tree>>();

export function mergeSections(
  under: Dict | undefined,
  over: Dict | undefined,
  mode: MergeMode,
): Dict | undefined {
  return under && over ? (mergeTrees(under, over, over.site, mode) as Dict) : (under ?? over);
}

/** Both must have been through `readKeys`. */
export function mergeDicts(under: Dict, over: Dict, trail: Trail, mode: MergeMode): Dict {
  const changes = new Map<Scalar, Tree>();
  over.entries.forEach((tree, key) => {
    const earlier = under.entries.get(key);
    changes.set(
      key,
      earlier ? mergeTrees(earlier, tree, { parent: trail, key: pythonStr(key) }, mode) : tree,
    );
  });
  charge(changes.size);
  const entries = patchMap(under.entries, changes);
  return {
    kind: 'dict',
    site: over.site,
    prefix: noPrefix,
    entries,
    fixed: undefined,
    merged: { under, over },
  };
}

function mergeTrees(under: Tree, over: Tree, trail: Trail, mode: MergeMode): Tree {
  if (mode !== 'remembered') return mergeAnew(under, over, trail, mode);
  let byUnder = remembered.get(over);
  if (!byUnder) remembered.set(over, (byUnder = new WeakMap()));
  let merged = byUnder.get(under);
  if (!merged) byUnder.set(under, (merged = mergeAnew(under, over, trail, mode)));
  return merged;
}

function mergeAnew(under: Tree, over: Tree, trail: Trail, mode: MergeMode): Tree {
  if (isOpenDict(under) && isOpenDict(over)) return mergeDicts(under, over, trail, mode);
  const added = over.kind === 'layers' ? over.layers : [over];
  if (under.kind === 'layers' && under.isGrowing && under.layers.length + added.length < mostGrownLayers) {
    (under.layers as Tree[]).push(...added);
    return under;
  }
  const layers = (under.kind === 'layers' ? under.layers : [under]).concat(added);
  charge(layers.length / 4);
  return { kind: 'layers', site: over.site, prefix: noPrefix, layers, trail, isGrowing: mode === 'growing' };
}

function isOpenDict(tree: Tree): tree is Dict & { readonly prefix: typeof noPrefix } {
  return tree.kind === 'dict' && tree.prefix === noPrefix;
}

/**
 * Makes keys text, and moves their `~` and `=` to the values. As in reclass, this does not reach into a
 * list or under a prefixed key, until a later merge opens that mapping.
 */
export function readKeys(source: Dict, settings: Settings, report: (problem: TreeProblem) => void): Dict {
  let entries: Map<Scalar, Tree> | undefined;
  let unchanged = 0;
  source.entries.forEach((tree, key) => {
    const { name, prefix } = splitPrefix(pythonStr(key), settings);
    if (name === '') {
      const message = `${nameOf(source.site) || 'parameters'} has an empty key, which reclass cannot merge.`;
      report(problemAt(tree.site, 'bad-file', message));
    }
    let read = prefix === noPrefix ? tree : { ...tree, prefix };
    if (isOpenDict(read)) read = readKeys(read, settings, report);
    if (!entries && name === key && read === tree) {
      unchanged++;
      return;
    }
    entries ??= new Map([...source.entries].slice(0, unchanged));
    const earlier = entries.get(name);
    entries.set(name, earlier ? mergeTrees(earlier, read, tree.site, 'once') : read);
  });
  return entries ? dict(entries, source.site) : source;
}

export function splitPrefix(key: string, settings: Settings): { name: string; prefix: number } {
  let [at, prefix] = [0, noPrefix];
  for (; key[at] === settings.overridePrefix || key[at] === settings.constantPrefix; at++) {
    prefix |= key[at] === settings.overridePrefix ? overridePrefix : constantPrefix;
  }
  return { name: at === 0 ? key : key.slice(at), prefix };
}

/**
 * Walks back through the merges that made a mapping until `isKnown`, and gives that earlier mapping with
 * the keys that were set since, in order.
 */
export function changesSince(
  latest: Dict,
  isKnown: (earlier: Dict) => boolean,
): { known: Dict; keys: Scalar[] } | undefined {
  const overs: Dict[] = [];
  let known = latest;
  while (!isKnown(known)) {
    if (!known.merged) return undefined;
    overs.push(known.merged.over);
    known = known.merged.under;
  }
  const keys: Scalar[] = [];
  for (const over of overs.reverse()) for (const key of over.entries.keys()) keys.push(key);
  return { known, keys };
}

/**
 * The only keys in which two mappings can differ, where they were merged in the same way, as a class list is
 * before and after an edit. Otherwise undefined.
 */
export function keysThatMayDiffer(a: Dict, b: Dict): Scalar[] | undefined {
  const keys: Scalar[] = [];
  const pairs: [Dict, Dict][] = [[a, b]];
  // An array's loop reaches what is added to it.
  for (const [first, second] of pairs) {
    if (first === second) continue;
    if (first.merged && second.merged) {
      pairs.push([first.merged.under, second.merged.under], [first.merged.over, second.merged.over]);
    } else if (first.merged ?? second.merged) return undefined;
    else for (const key of differingKeys(first.entries, second.entries, Object.is)) keys.push(key);
  }
  return keys;
}
