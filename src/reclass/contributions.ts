import { pythonStr } from '../yaml/python';
import type { Path, Scalar } from '../yaml/value';
import type { Evaluation } from './evaluation';
import { splitPrefix } from './merge';
import { pathOfReference, wholeReference } from './render-template';
import {
  constantPrefix,
  isCollection,
  noPrefix,
  overridePrefix,
  type Shape,
  type Template,
  type Tree,
} from './tree';

/** One written value that bears on a path of the pillar. */
export interface Contribution {
  readonly tree: Tree;
  /** Whether it is, or is part of, the final value. */
  readonly isLive: boolean;
  /** The references that brought its parent here, outermost first. */
  readonly via: readonly Template[];
  /** The path under which it was merged where it is written: another than the one asked for, after `via`. */
  readonly path: Path;
}

/** Deeper chains of references are not followed, which also ends a circle. */
const mostReferences = 50;
/** References can multiply the ways to one value. */
const mostContributions = 10_000;

/** Everything written for a path, in merge order. */
export function contributionsTo(evaluation: Evaluation, path: Path): Contribution[] {
  let found = written({ tree: evaluation.root, isLive: true, via: [], path: [] });
  for (const step of path) {
    const parents = found
      .flatMap((parent) => throughReferences(evaluation, parent))
      .slice(0, mostContributions);
    const isInList = parents.some(({ tree, isLive }) => isLive && tree.kind === 'list');
    const children = isInList ? itemAt(parents, Number(step)) : entriesAt(evaluation, parents, String(step));
    found = markLive(evaluation, children.flatMap(written));
  }
  return found;
}

/** The path that a value refers to, where its whole text is one reference. */
export function referredPath(evaluation: Evaluation, tree: Tree): Path | undefined {
  const reference = tree.kind === 'template' ? wholeReference(tree) : undefined;
  return tree.kind === 'template' && reference ? pathOfReference(reference, tree, evaluation) : undefined;
}

/** Takes merges apart again. */
function written(whole: Contribution): Contribution[] {
  const parts: Contribution[] = [];
  const todo = [whole.tree];
  for (let tree = todo.pop(); tree; tree = todo.pop()) {
    if (tree.kind === 'layers') todo.push(...tree.layers.toReversed());
    else if (tree.kind === 'dict' && tree.merged) todo.push(tree.merged.over, tree.merged.under);
    else parts.push({ ...whole, tree });
  }
  return parts;
}

const following = new Set<Tree>();

function throughReferences(evaluation: Evaluation, parent: Contribution): Contribution[] {
  const { tree } = parent;
  if (tree.kind !== 'template') return [parent];
  if (following.has(tree) || following.size >= mostReferences || !evaluation.spend(100, tree)) return [];
  const target = isCollection(evaluation.shapeOf(tree)) ? referredPath(evaluation, tree) : undefined;
  if (!target) return [];
  following.add(tree);
  try {
    return contributionsTo(evaluation, target)
      .flatMap((part) => throughReferences(evaluation, part))
      .map((part) => ({
        ...part,
        isLive: part.isLive && parent.isLive,
        via: [...parent.via, tree, ...part.via],
      }));
  } finally {
    following.delete(tree);
  }
}

function itemAt(parents: readonly Contribution[], index: number): Contribution[] {
  const lists = parents.filter(({ tree, isLive }) => isLive && tree.kind === 'list');
  const lengthOf = ({ tree }: Contribution): number => (tree.kind === 'list' ? tree.items.length : 0);
  const wanted = index < 0 ? lists.reduce((sum, part) => sum + lengthOf(part), index) : index;
  let rest = wanted;
  for (const [position, part] of lists.entries()) {
    const tree = part.tree.kind === 'list' ? part.tree.items[rest] : undefined;
    // Its index in the list where it is written counts only the items merged there.
    const sameList = lists
      .slice(0, position)
      .filter(({ via }) => via.every((step, i) => step === part.via[i]) && via.length >= part.via.length);
    if (tree)
      return [
        { ...part, tree, path: [...part.path, sameList.reduce((sum, one) => sum + lengthOf(one), rest)] },
      ];
    rest -= lengthOf(part);
  }
  return [];
}

function entriesAt(evaluation: Evaluation, parents: readonly Contribution[], key: string): Contribution[] {
  // The keys of a mapping under a prefixed key are read only when another is merged with it.
  const isMerged = parents.filter(({ tree, isLive }) => isLive && tree.kind === 'dict').length > 1;
  return parents.flatMap((parent) => {
    if (parent.tree.kind !== 'dict') return [];
    const { entries } = parent.tree;
    const child = (tree: Tree): Contribution => ({ ...parent, tree, path: [...parent.path, key] });
    const exact = entries.get(key);
    if (exact) return [child(exact)];
    if (entries.size > largestScanned) return [];
    return [...entries].flatMap(([name, tree]: [Scalar, Tree]) => {
      const text = pythonStr(name);
      const read = isMerged ? splitPrefix(text, evaluation.settings) : { name: text, prefix: noPrefix };
      return read.name === key ? [child({ ...tree, prefix: read.prefix })] : [];
    });
  });
}

/** A mapping this large is `_param` or the like, whose keys are already read. */
const largestScanned = 500;

/** Repeats the merge rules on the kinds of value alone. */
function markLive(evaluation: Evaluation, parts: Contribution[]): Contribution[] {
  if (parts.length === 1) return parts;
  let live: Contribution[] = [];
  let kind: Shape['kind'] | undefined;
  for (const part of parts) {
    if (!part.isLive) continue;
    // A prefix has done its work where the value is written, and does not travel with a reference.
    const isBeside = (other: Contribution): boolean =>
      part.via.every((step, index) => other.via[index] === step);
    const shape = evaluation.shapeOf(part.tree);
    if (live.some((other) => other.tree.prefix & constantPrefix && other.via.length === 0)) break;
    if (part.tree.prefix & overridePrefix) live = live.filter((other) => !isBeside(other));
    if (!isCollection(shape) || shape.kind !== kind) live = [];
    live.push(part);
    kind = shape.kind;
  }
  const winners = new Set(live);
  return parts.map((part) => (winners.has(part) ? part : { ...part, isLive: false }));
}
