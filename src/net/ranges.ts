import { type Address, familyOf, parseAddress } from './address';
import { type AddressRange, type Cidr, contains, parseCidr } from './subnet';

/** Reads `10.0.0.5-10.0.0.9`. A lone address is a range of one. */
function parseEnds(text: string): AddressRange | undefined {
  const ends = text.split('-').map((end) => parseAddress(end.trim()));
  const [first, last] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || first === undefined || last === undefined) return undefined;
  return first <= last && familyOf(first) === familyOf(last) ? { first, last } : undefined;
}

/** Reads `10.0.0.5-10.0.0.9,10.0.1.5`. */
export function parseRanges(text: string): AddressRange[] | undefined {
  const ranges = text.split(',').map(parseEnds);
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

/** Reads `10.0.0.5-10.0.0.9` or `10.0.0.0/28`, of either family. */
export function parsePool(text: string): AddressRange | undefined {
  return text.includes('-') ? parseEnds(text) : parseCidr(text);
}

export function* addressesIn(ranges: readonly AddressRange[]): Generator<Address, undefined> {
  for (const { first, last } of ranges) for (let address = first; address <= last; address++) yield address;
}

/** The addresses of a range that are not taken: those from `start` upwards, then those below it. */
export function* freeAddresses(
  range: AddressRange,
  taken: ReadonlySet<Address>,
  start: Address = range.first,
): Generator<Address, undefined> {
  const from = contains(range, start) ? start : range.first;
  const order = [
    { first: from, last: range.last },
    { first: range.first, last: from - 1n },
  ];
  for (const address of addressesIn(order)) if (!taken.has(address)) yield address;
}

/** Writes addresses as `parseRanges` reads them, in the order given. */
export function formatRanges(addresses: readonly string[]): string {
  const runs: [string, string][] = [];
  for (const address of addresses) {
    const run = runs.at(-1);
    const previous = parseAddress(run?.[1]);
    if (run && previous !== undefined && previous + 1n === parseAddress(address)) run[1] = address;
    else runs.push([address, address]);
  }
  return runs.map((run) => run.join('-')).join(',');
}

/** The well-formed ones of `10.0.0.0/24, fd00::/64`. */
export function parseCidrs(text = ''): Cidr[] {
  return text.split(',').flatMap((each) => parseCidr(each.trim()) ?? []);
}
