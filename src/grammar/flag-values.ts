import { type Grammar, grammarOf } from './grammar';

export const goBoolean = grammarOf(/^([01tfTF]|[tT]rue|TRUE|[fF]alse|FALSE)$/, 'true or false');

export function parseBoolean(text: string): boolean | undefined {
  return goBoolean.fits(text) ? /^[1t]/i.test(text) : undefined;
}

/** Go reads `010` as octal, and takes `0x`, `0o`, `0b` and `_`. */
export function parseInteger(text: string): number | undefined {
  const [, sign, digits] =
    /^([+-]?)(0(?:_?[0-7])*|[1-9](?:_?\d)*|0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+)$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const size = Number(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  return sign === '-' && size > 0 ? -size : size;
}

export function integerWhere(wanted: string, holds: (number: number) => boolean): Grammar {
  return { wanted, fits: (text) => holds(parseInteger(text) ?? NaN) };
}

export const integerOfBits = (bits: number): Grammar =>
  integerWhere(
    `a whole number of up to ${bits} bits`,
    (number) => number >= -(2 ** (bits - 1)) && number < 2 ** (bits - 1),
  );

export const wholeFromZero = integerWhere('a whole number of 0 or more', (number) => number >= 0);
export const fraction = grammarOf(/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i, 'a number');

/** The items of `a,b`. */
export const itemsOf = (text: string): string[] => text.split(',').filter(Boolean);

export function listOf(item: Grammar): Grammar {
  return {
    wanted: `one or more with commas between, each ${item.wanted}`,
    fits: (text) => itemsOf(text).every(item.fits),
  };
}

/** The two sides of `a=1`. One without the separator has no value. */
export function splitPair(item: string, separator = '='): [name: string, value: string | undefined] {
  const at = item.indexOf(separator);
  return at < 0 ? [item.trim(), undefined] : [item.slice(0, at).trim(), item.slice(at + 1).trim()];
}
