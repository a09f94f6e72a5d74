import { parseDuration } from '../../../grammar/durations';
import { parseQuantity } from '../../../grammar/quantities';

/** A duration as Go prints it: `90s` is `1m30s`. Any other text stays. */
export function printDuration(text: string): string {
  const seconds = parseDuration(text);
  if (seconds === undefined) return text;
  const sign = seconds < 0 ? '-' : '';
  const size = Math.abs(seconds);
  if (size > 0 && size < 1) {
    const nanoseconds = Math.round(size * 1e9);
    const [unit, scale] = nanoseconds < 1e3 ? ['ns', 1] : nanoseconds < 1e6 ? ['µs', 1e3] : ['ms', 1e6];
    return `${sign}${nanoseconds / scale}${unit}`;
  }
  const [hours, minutes] = [Math.floor(size / 3600), Math.floor(size / 60) % 60];
  return `${sign}${hours ? `${hours}h` : ''}${size >= 60 ? `${minutes}m` : ''}${Number((size % 60).toFixed(9))}s`;
}

/** A quantity as Kubernetes prints it, with the largest suffix that leaves a whole number: `1024Mi` is `1Gi`. */
export function printQuantity(text: string): string {
  const amount = parseQuantity(text);
  if (amount === undefined) return text;
  if (amount === 0) return '0';
  const isBinary = text.endsWith('i') && Number.isInteger(amount) && Math.abs(amount) >= 1024;
  const suffixes = isBinary
    ? ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']
    : /[eE][+-]?\d+$/.test(text)
      ? ['e-9', 'e-6', 'e-3', '', 'e3', 'e6', 'e9', 'e12', 'e15', 'e18']
      : ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
  const countIn = (suffix: string): number =>
    Number((amount / (parseQuantity(`1${suffix}`) ?? 1)).toPrecision(15));
  const suffix = suffixes.findLast((each) => Number.isInteger(countIn(each)));
  return suffix === undefined ? text : `${countIn(suffix)}${suffix}`;
}
