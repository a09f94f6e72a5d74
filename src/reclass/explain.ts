import type { Path, Value } from '../yaml/value';
import { contributionsTo } from './contributions';
import type { Evaluation } from './evaluation';
import type { Inventory } from './inventory';
import { type Origin, originAt } from './origin';
import { noFile, pathOfSite } from './problem';
import { findReferences } from './references';
import { pathOfReference } from './render-template';
import type { ResolvedNode } from './resolved-node';
import { constantPrefix, overridePrefix, type Tree } from './tree';

export interface Explanation {
  /** In merge order. Empty for a path that no file sets, such as those under `_reclass_`. */
  readonly setters: readonly Setter[];
}

export interface Setter extends Origin {
  /** It gives the value. Of a mapping or a list, each part that was not replaced wins. */
  readonly wins: boolean;
  /** What its key's `~` or `=` does. */
  readonly prefix?: 'override' | 'constant';
  /** The parents given by reference that brought it to this path, outermost first. */
  readonly via: readonly Origin[];
  /** The references in its text. Explain their paths to go on. */
  readonly references: readonly UsedReference[];
}

export interface UsedReference {
  /** As written between `${` and `}`. */
  readonly name: string;
  /** Undefined where a reference inside the name fails. */
  readonly path: Path | undefined;
  /** Undefined where it is not defined for this node. */
  readonly value: Value | undefined;
}

/** Why a path of a node's pillar has its value. */
export function explain(inventory: Inventory, node: ResolvedNode, path: Path): Explanation {
  const { evaluation } = inventory.inspect(node);
  const setters = contributionsTo(evaluation, path)
    .filter(({ tree }) => tree.site.file !== noFile)
    .map((part): Setter => {
      const { prefix } = part.tree;
      return {
        ...originAt(part),
        wins: part.isLive,
        ...(prefix & (overridePrefix | constantPrefix) && {
          prefix: prefix & overridePrefix ? 'override' : 'constant',
        }),
        via: part.via.map((tree) => originAt({ tree, path: pathOfSite(tree.site) })),
        references: referencesIn(part.tree, evaluation),
      };
    });
  return { setters };
}

function referencesIn(tree: Tree, evaluation: Evaluation): UsedReference[] {
  if (tree.kind !== 'template') return [];
  return findReferences(tree.text, evaluation.settings).map((reference) => {
    const path = pathOfReference(reference, tree, evaluation);
    const found = path && evaluation.lookUp(path);
    return {
      name: reference.name,
      path,
      value: typeof found === 'object' ? evaluation.valueOf(found).value : undefined,
    };
  });
}
