import type { Grammar } from './grammar';

const secondsIn: Readonly<Record<string, number>> = { ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const durationPart = /(\d+\.?\d*|\.\d+)(ns|[uµμ]s|ms|s|m|h)/g;
const longestDuration = 2 ** 63 / 1e9;

/** The seconds in a duration as Go reads it, such as `1h30m`. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  if (unsigned === '' || unsigned.replace(durationPart, '') !== '') return undefined;
  let seconds = 0;
  for (const [, count, unit = ''] of unsigned.matchAll(durationPart))
    seconds += Number(count) * (secondsIn[unit.replace(/[µμ]/, 'u')] ?? 0);
  if (seconds >= longestDuration) return undefined;
  return (text.startsWith('-') ? -1 : 1) * (Math.round(seconds * 1e9) / 1e9);
}

export function timeWhere(wanted: string, holds: (seconds: number) => boolean): Grammar {
  return { wanted, fits: (text) => holds(parseDuration(text) ?? NaN) };
}

export const anyTime = timeWhere('a time in h, m, s or ms, such as 90s or 1h30m', Number.isFinite);
export const timeFromZero = timeWhere(
  'a time of 0s or more, such as 90s or 1h30m',
  (seconds) => seconds >= 0,
);
