import { sameValue } from '../yaml/python';
import type { Step } from './class-chain';
import type { Evaluation } from './evaluation';

/** Classes this small at the end of a list, such as a node's own, are not worth resolving without the node. */
const smallClasses = 4000;
/** A list of classes with at most this many nodes, and at least this many outcomes, may borrow. */
const fewNodes = 8;
const manyOutcomes = 200;
const mostKept = 16;

/** The step whose parameters are resolved once for all nodes that pass through it. */
export function sharedStep(last: Step): Step {
  const lightest = last.weight - Math.min(smallClasses, last.weight / 20);
  let step = last;
  while (step.parent && step.parent.weight > lightest) step = step.parent;
  return step;
}

/**
 * Shared evaluations from before an edit. The Salt master's classes declare every node, and serve only
 * that one: after an edit it is much quicker to start from what they gave before than to resolve them anew.
 */
export class EarlierEvaluations {
  private readonly byClasses = new Map<string, { evaluation: Evaluation; lastServed: Step }>();

  offer(step: Step, evaluation: Evaluation): void {
    if (evaluation.outcomes.count < manyOutcomes) return;
    this.byClasses.set(step.classList, { evaluation, lastServed: step });
    if (this.byClasses.size <= mostKept) return;
    const [cheapest] = [...this.byClasses].reduce((a, b) =>
      b[1].evaluation.outcomes.count < a[1].evaluation.outcomes.count ? b : a,
    );
    this.byClasses.delete(cheapest);
  }

  startFor(step: Step): Evaluation | undefined {
    const kept = this.byClasses.get(step.classList);
    if (!kept || Math.max(step.served, kept.lastServed.served) > fewNodes) return undefined;
    // What an evaluation concluded about the order of resolving rests on the order of the top-level keys.
    const keys = [kept.evaluation.root, step.merged.parameters].map((root) => [
      ...(root?.entries.keys() ?? []),
    ]);
    if (!sameValue(keys[0], keys[1])) return undefined;
    kept.lastServed = step;
    return kept.evaluation;
  }

  withdraw(step: Step): void {
    this.byClasses.delete(step.classList);
  }
}
