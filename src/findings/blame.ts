import type { Effective } from '../spec/programs';
import type { RuleProblem } from './rule';

/** Of values that disagree, blames the first that the model sets in a file of the user's. */
export function blame(...values: (Effective<unknown> | undefined)[]): Pick<RuleProblem, 'path' | 'related'> {
  const known = values.filter((each) => each !== undefined);
  const [path = known[0]?.path, ...related] = known.flatMap((each) => (each.isDefault ? [] : [each.path]));
  return { path, related };
}
