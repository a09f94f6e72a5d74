import { type Address, formatAddress } from '../../net/address';
import { addressesIn, parseRanges } from '../../net/ranges';
import { parseCidr, sizeOf } from '../../net/subnet';
import { entriesOf, textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, type Path, type Value } from '../../yaml/value';

/** A `repeat` on which the Salt master would fail. The path starts inside the entry. */
export class RepeatError extends Error {
  constructor(
    message: string,
    readonly path: Path,
  ) {
    super(message);
  }
}

export interface RepeatedNode {
  readonly hostname: string;
  readonly params: ReadonlyMap<string, string>;
}

/** The most nodes that all the repeats of a cluster may make. */
export const repeatLimit = 20_000;
const digitsLimit = 63;

function wholeNumber(entry: Value, path: Path, fallback?: number): number {
  const value = dig(entry, ...path) ?? fallback;
  if (typeof value === 'number' && value >= 0) return value;
  throw new RepeatError(`${path.join(':')} must be a whole number, not ${textOf(value) ?? 'unset'}`, path);
}

/** Fills in `<<count>>` from the `start` and `digits` under a path. */
function counter(entry: Value, path: Path, symbol: string): (text: string, index: number) => string {
  const start = wholeNumber(entry, [...path, 'start'], 1);
  const digits = Math.min(wholeNumber(entry, [...path, 'digits'], 1), digitsLimit);
  return (text, index) => text.replaceAll(symbol, String(start + index).padStart(digits, '0'));
}

/** `10.0.0.1/24-10.0.9.1/24` stands for the first host of each subnet from the one to the other. */
function* firstHosts(text: string): Generator<Address> {
  for (const part of text.split(',')) {
    const [from, to] = part.split('-').map((end) => parseCidr(end.trim()));
    if (!from || !to) return;
    for (let first = from.first; first <= to.first; first += BigInt(sizeOf(from))) yield first + 1n;
  }
}

/** The first `count` addresses of each named range. */
export function repeatRanges(entry: Value, count: number): Map<string, string[]> {
  const ranges = new Map<string, string[]>();
  for (const kind of ['ip_ranges', 'network_ranges']) {
    for (const [name, value] of entriesOf(dig(entry, 'repeat', kind))) {
      const text = textOf(value) ?? '';
      const list: string[] = [];
      for (const address of kind === 'ip_ranges' ? addressesIn(parseRanges(text) ?? []) : firstHosts(text)) {
        if (list.length === count) break;
        list.push(formatAddress(address));
      }
      if (list.length < count) {
        const message = `the range ${name} (${text}) gives ${list.length} addresses for ${count} nodes`;
        throw new RepeatError(message, ['repeat', kind, name]);
      }
      ranges.set(name, list);
    }
  }
  return ranges;
}

export function repeatCount(entry: Value, room: number): number {
  const count = wholeNumber(entry, ['repeat', 'count']);
  if (count <= room) return count;
  const message = `repeat:count is ${count}, and the repeats of a cluster may make ${repeatLimit} nodes in all`;
  throw new RepeatError(message, ['repeat', 'count']);
}

/** The first `count` nodes that an entry with `repeat` makes. */
export function expandRepeat(entry: Value, count: number, symbol = '<<count>>'): RepeatedNode[] {
  const ranges = repeatRanges(entry, count);
  const name = textOf(dig(entry, 'name')) ?? '';
  const countName = counter(entry, ['repeat'], symbol);
  const params = entriesOf(dig(entry, 'repeat', 'params')).map(([key, param]) => ({
    key,
    template: textOf(dig(param, 'value')) ?? '',
    fillCount: counter(entry, ['repeat', 'params', key], symbol),
    isReference: isTruthy(dig(param, 'interpolate') ?? false),
  }));
  return Array.from({ length: count }, (_, index) => ({
    hostname: countName(name, index),
    params: new Map(
      params.map(({ key, template, fillCount, isReference }) => {
        let value = fillCount(template, index);
        for (const [range, list] of ranges) value = value.replaceAll(`<<${range}>>`, list[index] ?? '');
        return [key, isReference ? `\${_param:${value}}` : value];
      }),
    ),
  }));
}
