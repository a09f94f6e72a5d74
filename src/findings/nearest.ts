import { distance } from 'fastest-levenshtein';

export interface Near {
  readonly name: string;
  /** A slip of the fingers apart, with the same numbers in it, and with no rival as near. */
  readonly isCertain: boolean;
}

const plain = (name: string): string => name.toLowerCase().replaceAll('-', '_');
const letters = (name: string): string => [...name].sort().join('');
const numbers = (name: string): string => name.replace(/\D/g, '');

/** Case and dashes cost almost nothing, and two swapped letters are one slip. */
function slips(a: string, b: string): number {
  const count = distance(plain(a), plain(b));
  return count === 0 ? 0.5 : count === 2 && letters(plain(a)) === letters(plain(b)) ? 1 : count;
}

/** Among more, each of many mistakes would take milliseconds, and some name is always near. */
const mostCompared = 5000;

/** The other name that this one was most likely meant to be, if any is near enough. */
export function nearest(name: string, candidates: Iterable<string>): Near | undefined {
  const limit = name.length < 3 ? 0.5 : name.length < 7 ? 1 : name.length < 16 ? 2 : 4;
  let best: string | undefined;
  let [least, second] = [Infinity, Infinity];
  let compared = 0;
  for (const candidate of candidates) {
    if (candidate === name || candidate === best || Math.abs(candidate.length - name.length) > limit)
      continue;
    if (++compared > mostCompared) return undefined;
    const count = slips(name, candidate);
    if (count < least) [best, least, second] = [candidate, count, least];
    else second = Math.min(second, count);
  }
  if (best === undefined || least > limit) return undefined;
  return {
    name: best,
    isCertain: least < second && least <= (name.length < 12 ? 1 : 2) && numbers(best) === numbers(name),
  };
}

/** Whether a name is too near another to be a name of its own: one slip in a word that is not short. */
export function isSlip(name: string, other: string): boolean {
  const words = plain(other).split('_');
  const changed = plain(name)
    .split('_')
    .filter((word) => !words.includes(word));
  return slips(name, other) <= 1 && changed.every((word) => word.length > 2);
}
