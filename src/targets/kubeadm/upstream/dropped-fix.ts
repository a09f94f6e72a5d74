import { changeValue, removeKey } from '../../../findings/edit-entry';
import type { RuleProblem } from '../../../findings/rule';
import { itemsOf, splitPair } from '../../../grammar/flag-values';
import { dig, type Value } from '../../../yaml/value';
import type { FlagRefusal } from '../../programs/flag-refusals';
import type { UpstreamRefusal } from '../../programs/refusal';

type Refusal = UpstreamRefusal & Pick<FlagRefusal, 'item'>;

/** Removes what the version no longer lets one set. The dropped gates of one flag go together. */
export function droppedFix(
  { path, item }: Refusal,
  all: readonly Refusal[],
  pillar: Value,
): RuleProblem['fix'] {
  const removal = removeKey(String(path.at(-1)));
  if (item === undefined) return removal;
  const text = dig(pillar, ...path);
  if (typeof text !== 'string') return undefined;
  const gates = all.flatMap(
    (each) => (each.isDropped && each.path.join() === path.join() && each.item) || [],
  );
  const kept = itemsOf(text).filter((pair) => !gates.includes(splitPair(pair)[0].replace(/^(kube)?:/, '')));
  return kept.length > 0 ? changeValue(text, kept.join(), `Remove ${gates.join(' and ')}`) : removal;
}
