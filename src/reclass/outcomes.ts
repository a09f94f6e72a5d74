import type { Scalar } from '../yaml/value';
import { markStale, problemsUnder, Readers, type Stale, TreeOutcome } from './dependencies';
import { resolverLimits } from './limits';
import { nameOf, problemAt, type TreeProblem } from './problem';
import type { Dict, Tree } from './tree';
import { charge } from './work-budget';

/**
 * What has been resolved, and what each result used. The outcomes of a class chain are worked out once;
 * a node's own start from those, less the ones that its file makes stale.
 */
export class Outcomes {
  /** The trees in progress, outermost first. */
  readonly inProgress: Tree[] = [];
  current = new TreeOutcome(0);
  /** The entry of the current mapping that is being resolved. */
  key: Scalar | undefined = undefined;
  private readonly own = new Map<Tree, TreeOutcome>();
  private readonly stale: Stale = new Map();
  private readonly readers: Readers | undefined;
  private readonly ofOneNode: TreeOutcome[] = [];
  private steps = 0;
  private overLimit: TreeProblem | undefined;

  constructor(
    private readonly root: Dict,
    isShared: boolean,
    private readonly shared?: Outcomes,
  ) {
    this.readers = isShared ? new Readers() : undefined;
    if (!shared) return;
    shared.readers?.markChanged(shared.root, root, this.stale);
    for (const outcome of shared.ofOneNode) markStale(outcome, this.stale);
  }

  get count(): number {
    return this.own.size;
  }

  find(tree: Tree): TreeOutcome | undefined {
    const outcome = this.shared?.own.get(tree);
    return outcome && !this.stale.has(outcome) ? outcome : this.own.get(tree);
  }

  /** A shared outcome whether or not it is stale, with the keys that make it so. */
  findShared(tree: Tree): { outcome: TreeOutcome; staleKeys: readonly Scalar[] } | undefined {
    const outcome = this.shared?.own.get(tree);
    return outcome && { outcome, staleKeys: this.stale.get(outcome) ?? [] };
  }

  work(tree: Tree, resolve: (outcome: TreeOutcome) => void): TreeOutcome {
    const { current, key } = this;
    // A shared outcome is kept, with its users. A node's own are cheap while they fit the processor's cache.
    if (this.readers || this.own.size > 2000) charge(4);
    const outcome = new TreeOutcome(this.inProgress.length);
    this.own.set(tree, outcome);
    this.inProgress.push(tree);
    this.current = outcome;
    this.key = undefined;
    resolve(outcome);
    this.inProgress.pop();
    this.current = current;
    this.key = key;
    return outcome;
  }

  /** Runs a reading of its own, and gives the problems that it met. */
  watch<T>(read: () => T): { result: T; problems: TreeProblem[] } {
    const { current } = this;
    const watcher = (this.current = new TreeOutcome(0));
    const result = read();
    this.current = current;
    return { result, problems: problemsUnder(watcher) };
  }

  use(outcome: TreeOutcome): void {
    const { current, key } = this;
    if (this.readers) outcome.users = { outcome: current, key, earlier: outcome.users };
    if (outcome.problems ?? outcome.troubled) (current.troubled ??= []).push({ outcome, key });
  }

  noteRead(path: readonly string[]): void {
    charge(path.length * (this.readers ? 2 : 1 / 8));
    this.readers?.add(path, this.current);
  }

  /** The current outcome rests on which node is being resolved. */
  noteOfOneNode(): void {
    if (this.readers) this.ofOneNode.push(this.current);
  }

  report(problem: TreeProblem): void {
    // A new problem keeps its message and its path.
    charge(problem === this.overLimit ? 4 : 25);
    // Under a key, so that a node which replaces that entry is rid of the problem.
    const holder = this.key === undefined ? this.current : new TreeOutcome(0);
    (holder.problems ??= []).push(problem);
    if (holder !== this.current) this.use(holder);
  }

  /** Once a limit is passed, all that is left fails at once with that same problem. */
  spend(steps: number, tree: Tree): boolean {
    if (!this.overLimit) charge(Math.min(steps, resolverLimits.steps));
    this.steps += steps;
    if (this.steps > resolverLimits.steps) {
      this.exceed(tree, `takes more than ${resolverLimits.steps.toLocaleString('en')} steps`);
    } else if (this.inProgress.length > resolverLimits.referenceDepth) {
      this.exceed(tree, `goes more than ${resolverLimits.referenceDepth} references deep`);
    }
    if (this.overLimit) this.report(this.overLimit);
    return !this.overLimit;
  }

  exceed({ site }: Tree, how: string): void {
    this.overLimit ??= problemAt(
      site,
      'limit',
      `Expanding the references of ${nameOf(site) || 'the pillar'} ${how}.`,
    );
  }
}
