import type { Grammar } from './grammar';

const decimalSuffixes = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** The amount in a Kubernetes quantity, such as `500m` or `1Gi`. */
export function parseQuantity(text: string): number | undefined {
  const match = /^([+-]?\d*(?:\.\d*)?)(?:([KMGTPE])i|[eE]([+-]?\d+)|([numkMGTPE]?))$/.exec(text);
  if (!match || text === '') return undefined;
  const [, digits, binary, exponent, decimal = ''] = match;
  const factor = binary
    ? 1024 ** ('KMGTPE'.indexOf(binary) + 1)
    : 10 ** (exponent ? Number(exponent) : 3 * (decimalSuffixes.indexOf(decimal) - 3));
  return (Number(digits) || 0) * factor;
}

export function amountWhere(wanted: string, holds: (amount: number) => boolean): Grammar {
  return { wanted, fits: (text) => holds(parseQuantity(text) ?? NaN) };
}

export const anyAmount = amountWhere('a quantity, such as 500m, 100M or 1Gi', (amount) => !isNaN(amount));
export const reservation = amountWhere(
  'a quantity of 0 or more, such as 500m, 100M or 1Gi',
  (amount) => amount >= 0,
);

/** `512` is so many bytes and `512m` half of one, which Kubernetes takes and nobody means. */
export function isTinySize(text: string): boolean {
  const bytes = parseQuantity(text) ?? 0;
  return bytes > 0 && bytes < (/\d$/.test(text) ? 1e6 : 1e3);
}

export const cpuList: Grammar = {
  wanted: 'numbers of CPUs and rising ranges of them, such as 0-3,8',
  fits: (text) =>
    text.split(',').every((part) => {
      const [, first, last = first] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(part) ?? [];
      return Number(first) <= Number(last);
    }),
};
