import type { Mapping, Scalar, Value } from '../yaml/value';
import type { Trail, TreeProblem, TreeSite } from './problem';
import type { Query } from './query';
import type { Part } from './references';

// Parameters before their references are resolved. Trees are shared among nodes and never change, and what
// a tree resolves to depends only on the node, not on where the tree lies, so results are kept by identity.

export const noPrefix = 0;
export const overridePrefix = 1;
export const constantPrefix = 2;

interface Written {
  readonly site: TreeSite;
  /** The prefixes of its key, as bits. */
  readonly prefix: number;
}

/** A resolved value with its measures, which the limits need. */
export interface Sized {
  readonly value: Value;
  readonly size: number;
  readonly depth: number;
}

export interface Literal extends Written, Sized {
  readonly kind: 'literal';
  readonly value: Scalar;
}

/** What could not be resolved. Its value is the text, with what is known filled in. */
export interface Failed extends Written, Sized {
  readonly kind: 'failed';
  readonly value: string;
  /** Missing references not yet reported: a later class may overwrite them. */
  readonly missing: readonly TreeProblem[];
}

export interface Dict extends Written {
  readonly kind: 'dict';
  readonly entries: ReadonlyMap<Scalar, Tree>;
  /** Its value, where there is nothing in it to resolve. */
  readonly fixed: Sized | undefined;
  /** The two that it was merged from. */
  readonly merged: { readonly under: Dict; readonly over: Dict } | undefined;
}

export interface List extends Written {
  readonly kind: 'list';
  readonly items: readonly Tree[];
  readonly fixed: Sized | undefined;
}

/** Text with references. */
export interface Template extends Written {
  readonly kind: 'template';
  readonly text: string;
  readonly parts: readonly Part[];
}

/** Values for one key, first to last, that can be merged only when it is known what each one is. */
export interface Layers extends Written {
  readonly kind: 'layers';
  readonly layers: readonly Tree[];
  readonly trail: Trail;
  /** Only in an `OrderedEvaluation`: a merge onto it adds to `layers`, which its copies share. */
  readonly isGrowing: boolean;
}

/** The outcome of another tree, which takes part in a merge as one value. */
export interface Link extends Written {
  readonly kind: 'link';
  readonly target: Tree;
}

export interface NodeName extends Written {
  readonly kind: 'name';
  readonly form: (name: string) => string | string[];
}

export interface Asking extends Written {
  readonly kind: 'query';
  readonly query: Query;
}

/** A tree whose top is known. */
export type Shape = Literal | Failed | Dict | List;
export type Pending = Template | Layers | Link | NodeName | Asking;
export type Tree = Shape | Pending;

export function isShape(tree: Tree): tree is Shape {
  return tree.kind === 'literal' || tree.kind === 'dict' || tree.kind === 'list' || tree.kind === 'failed';
}

export function isCollection(tree: Tree | undefined): tree is Dict | List {
  return tree?.kind === 'dict' || tree?.kind === 'list';
}

/** What each value adds to a pillar's size, beside its text. */
const overhead = 12;

export function keySize(key: Scalar): number {
  return typeof key === 'string' ? key.length : overhead;
}

export function literal(value: Scalar, site: TreeSite): Literal {
  return { kind: 'literal', site, prefix: noPrefix, value, size: keySize(value) + overhead, depth: 0 };
}

export function failed(text: string, site: TreeSite, missing: readonly TreeProblem[] = []): Failed {
  return {
    kind: 'failed',
    site,
    prefix: noPrefix,
    value: text,
    size: text.length + overhead,
    depth: 0,
    missing,
  };
}

/** `unchanged` is the mapping that the entries were made from, if it can serve as their value. */
export function dict(entries: ReadonlyMap<Scalar, Tree>, site: TreeSite, unchanged?: Mapping): Dict {
  const measures = measure(entries.values());
  let fixed: Sized | undefined;
  if (measures) {
    for (const key of entries.keys()) measures.size += keySize(key);
    const value = unchanged ?? new Map(Array.from(entries, ([key, tree]) => [key, fixedValue(tree)]));
    fixed = { value, size: measures.size, depth: measures.depth };
  }
  return { kind: 'dict', site, prefix: noPrefix, entries, fixed, merged: undefined };
}

export function listTree(items: readonly Tree[], site: TreeSite): List {
  const measures = measure(items);
  const fixed = measures && { value: items.map(fixedValue), size: measures.size, depth: measures.depth };
  return { kind: 'list', site, prefix: noPrefix, items, fixed };
}

export function fixedOf(tree: Tree): Sized | undefined {
  if (tree.kind === 'literal') return tree;
  return isCollection(tree) ? tree.fixed : undefined;
}

function fixedValue(tree: Tree): Value {
  return fixedOf(tree)?.value ?? null;
}

function measure(children: Iterable<Tree>): { size: number; depth: number } | undefined {
  let [size, depth] = [overhead, 0];
  for (const child of children) {
    const fixed = fixedOf(child);
    if (!fixed) return undefined;
    size += fixed.size;
    depth = Math.max(depth, fixed.depth);
  }
  return { size, depth: depth + 1 };
}
