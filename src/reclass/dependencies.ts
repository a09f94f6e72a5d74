import type { Scalar } from '../yaml/value';
import { changesSince, keysThatMayDiffer } from './merge';
import { isPlainLayers } from './merge-layers';
import type { TreeProblem } from './problem';
import type { Dict, Shape, Sized, Tree } from './tree';
import { charge } from './work-budget';

/** One step of resolving: the shape of a pending tree, or the value of a collection. */
export class TreeOutcome {
  shape: Shape | undefined = undefined;
  sized: Sized | undefined = undefined;
  problems: TreeProblem[] | undefined = undefined;
  /** The outcomes that it used which have problems, or lead to some. */
  troubled: Use[] | undefined = undefined;
  /** Kept only where the outcome is shared among nodes. */
  users: User | undefined = undefined;

  /** `depth` is how many trees were in progress when this one began. */
  constructor(readonly depth: number) {}
}

/** A dependency. In a mapping, `key` is the entry that it serves. */
interface Use {
  readonly outcome: TreeOutcome;
  readonly key: Scalar | undefined;
}

/** A linked list: most outcomes have one user, and an array that grows starts with room for 17. */
interface User extends Use {
  readonly earlier: User | undefined;
}

/** The shared outcomes that do not hold for a node; for a mapping, with the keys that are affected. */
export type Stale = Map<TreeOutcome, Scalar[]>;

/** Who referred to each path, whether or not it was there. */
export class Readers {
  private children: Map<Scalar, Readers> | undefined = undefined;
  private readers: User | undefined = undefined;

  add(path: readonly string[], outcome: TreeOutcome, from = 0): void {
    const step = path[from];
    if (step === undefined) return void (this.readers = { outcome, key: undefined, earlier: this.readers });
    let child = this.children?.get(step);
    if (!child) (this.children ??= new Map()).set(step, (child = new Readers()));
    // Deeper steps are watched through this one, which is only less exact.
    child.add(path, outcome, from < deepestWatched ? from + 1 : path.length);
  }

  /** Marks whoever read a path that differs between the shared parameters and a node's. */
  markChanged(shared: Tree | undefined, own: Tree | undefined, stale: Stale): void {
    if (shared === own || onlyRepeats(own, shared)) return;
    for (let reader = this.readers; reader; reader = reader.earlier) markStale(reader.outcome, stale);
    const { children } = this;
    if (!children) return;
    if (shared?.kind !== 'dict' || own?.kind !== 'dict') {
      charge(children.size / 4);
      for (const child of children.values()) child.markChanged(undefined, own ?? shared, stale);
      return;
    }
    for (const key of keysToCompare(shared, own, children)) {
      charge(1 / 8);
      children.get(key)?.markChanged(shared.entries.get(key), own.entries.get(key), stale);
    }
  }
}

function keysToCompare(shared: Dict, own: Dict, read: ReadonlyMap<Scalar, unknown>): Iterable<Scalar> {
  const added = changesSince(own, (earlier) => earlier === shared)?.keys;
  if (added) return added;
  if (read.size < manyReaders) return read.keys();
  // After an edit, the node's own file lies over classes that were merged anew.
  const classes = own.merged && keysThatMayDiffer(shared, own.merged.under);
  if (classes) return [...classes, ...own.merged.over.entries.keys()];
  return keysThatMayDiffer(shared, own) ?? read.keys();
}

/** Node files often repeat a parameter, such as the domain, which every host entry may use. */
function onlyRepeats(own: Tree | undefined, shared: Tree | undefined): boolean {
  if (own?.kind !== 'layers' || !isPlainLayers(own)) return false;
  const last = own.layers.at(-1);
  const earlier = shared?.kind === 'layers' && isPlainLayers(shared) ? shared.layers.at(-1) : shared;
  // The very tree that the shared outcomes read, so that their problems still have the right lines.
  if (earlier?.kind !== 'literal' || !own.layers.includes(earlier)) return false;
  return last?.kind === 'literal' && typeof last.value === 'string' && last.value === earlier.value;
}

const manyReaders = 200;
const deepestWatched = 50;

export function markStale(first: TreeOutcome, stale: Stale): void {
  charge(1 / 8);
  if (stale.has(first)) return;
  stale.set(first, []);
  const queue = [first];
  for (const { users } of queue) {
    for (let user = users; user; user = user.earlier) {
      const { outcome, key } = user;
      charge(1 / 2);
      let keys = stale.get(outcome);
      if (!keys) {
        stale.set(outcome, (keys = []));
        queue.push(outcome);
      }
      if (key !== undefined) keys.push(key);
    }
  }
}

/** The problems of an outcome and of all that it used, each once. */
export function problemsUnder(first: TreeOutcome): TreeProblem[] {
  const problems = new Set<TreeProblem>();
  const reached = new Set([first]);
  for (const outcome of reached) {
    charge(((outcome.problems?.length ?? 0) + (outcome.troubled?.length ?? 0)) / 2);
    for (const problem of outcome.problems ?? []) problems.add(problem);
    for (const use of outcome.troubled ?? []) reached.add(use.outcome);
  }
  return [...problems];
}
