import { resolverLimits } from './limits';

// Each node may be within the limits while a thousand of them are not. A step of work leaves some tens of
// bytes behind, so counting the steps of all nodes caps their memory as well as their time.

export interface WorkBudget {
  spent: number;
}

const exhausted = new Error('The work budget is spent.');
let running: WorkBudget | undefined;

/** Counts against the budget whose work is running, if any, and stops that work once it is spent. */
export function charge(steps: number): void {
  if (running && (running.spent += steps) > resolverLimits.stepsOfAllNodes) throw exhausted;
}

/** Undefined where the budget does not last. The work may be stopped at any `charge`. */
export function withinBudget<T>(budget: WorkBudget, work: () => T): T | undefined {
  const outer = running;
  running = budget;
  try {
    charge(0);
    return work();
  } catch (thrown) {
    if (thrown === exhausted) return undefined;
    throw thrown;
  } finally {
    running = outer;
  }
}
