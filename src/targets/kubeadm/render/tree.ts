import { PillarKey } from '../../../spec/pillar-key';
import { isList, isMapping, type Scalar, type Value } from '../../../yaml/value';

/** A document in which each value from the pillar still knows its key. Undefined members are left out. */
export type Tree = string | number | boolean | PillarKey | readonly Tree[] | Members;

export interface Members {
  readonly [name: string]: Tree | undefined;
}

/** A null that is written out, where any other unsets its key. */
export class KeptNull extends PillarKey {}

/** A mapping's members, or undefined for anything else. */
export function membersOf(tree: Tree | undefined): [string, Tree][] | undefined {
  if (typeof tree !== 'object' || Array.isArray(tree)) return undefined;
  if (tree instanceof PillarKey && !isMapping(tree.value)) return undefined;
  const all = tree instanceof PillarKey ? tree.entries() : Object.entries(tree as Members);
  return all.filter((entry): entry is [string, Tree] => isPresent(entry[1]));
}

export function listItemsOf(tree: Tree | undefined): readonly Tree[] | undefined {
  if (tree instanceof PillarKey) return isList(tree.value) ? tree.items() : undefined;
  return Array.isArray(tree) ? (tree as readonly Tree[]) : undefined;
}

function isPresent(tree: Tree | undefined): tree is Tree {
  if (tree instanceof KeptNull) return true;
  return tree instanceof PillarKey ? tree.value !== undefined && tree.value !== null : tree !== undefined;
}

export function valueOfTree(tree: Tree): Value {
  const members = membersOf(tree);
  if (members) return new Map(members.map(([name, member]) => [name, valueOfTree(member)]));
  return (
    listItemsOf(tree)?.map(valueOfTree) ??
    (tree instanceof PillarKey ? (tree.value ?? null) : (tree as Scalar))
  );
}

/** Undefined where there is nothing in it, so that it is left out. */
export function unlessEmpty<T extends Tree>(tree: T): T | undefined {
  return (membersOf(tree) ?? listItemsOf(tree))?.length === 0 ? undefined : tree;
}

/** Mappings are merged, and any other value of `top` replaces that of `base`. */
export function overlay(base: Tree, top: Tree | undefined): Tree {
  if (!isPresent(top)) return base;
  const [below, above] = [membersOf(base), membersOf(top)];
  if (!below || !above) return top;
  const merged = new Map(below);
  for (const [name, member] of above) merged.set(name, overlay(merged.get(name) ?? member, member));
  return Object.fromEntries(merged);
}

/** `ours` with the mapping at a key over it. */
export function withGiven(ours: Members, given: PillarKey): Members {
  if (isPresent(given)) given.mapping();
  return Object.fromEntries(membersOf(overlay(ours, given)) ?? []);
}
