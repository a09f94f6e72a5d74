import { pythonStr } from '../yaml/python';
import type { Scalar } from '../yaml/value';
import { patchMap } from './patched-map';
import { nameOf, problemAt, type Problem, type Trail } from './problem';
import type { Settings } from './settings';
import { constantPrefix, dict, noPrefix, overridePrefix, type Dict, type Tree } from './tree';

/** Layers that are merged onto themselves double each time. */
const mostGrownLayers = 10_000;

export function mergeSections(under: Dict | undefined, over: Dict | undefined): Dict | undefined {
  return under && over ? mergeDicts(under, over, over.site) : (under ?? over);
}

/** Both must have been through `readKeys`. */
export function mergeDicts(under: Dict, over: Dict, trail: Trail, isGrowing = false): Dict {
  const changes = new Map<Scalar, Tree>();
  over.entries.forEach((tree, key) => {
    const earlier = under.entries.get(key);
    changes.set(
      key,
      earlier ? mergeTrees(earlier, tree, { parent: trail, key: pythonStr(key) }, isGrowing) : tree,
    );
  });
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

function mergeTrees(under: Tree, over: Tree, trail: Trail, isGrowing = false): Tree {
  if (isOpenDict(under) && isOpenDict(over)) return mergeDicts(under, over, trail, isGrowing);
  const added = over.kind === 'layers' ? over.layers : [over];
  if (under.kind === 'layers' && under.isGrowing && under.layers.length + added.length < mostGrownLayers) {
    (under.layers as Tree[]).push(...added);
    return under;
  }
  const layers = (under.kind === 'layers' ? under.layers : [under]).concat(added);
  return { kind: 'layers', site: over.site, prefix: noPrefix, layers, trail, isGrowing };
}

function isOpenDict(tree: Tree): tree is Dict & { readonly prefix: typeof noPrefix } {
  return tree.kind === 'dict' && tree.prefix === noPrefix;
}

/**
 * Makes keys text, and moves their `~` and `=` to the values. As in reclass, this does not reach into a
 * list or under a prefixed key, until a later merge opens that mapping.
 */
export function readKeys(source: Dict, settings: Settings, report: (problem: Problem) => void): Dict {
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
    entries.set(name, earlier ? mergeTrees(earlier, read, tree.site) : read);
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
