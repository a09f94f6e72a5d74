import { Refusal } from '../../edit/outcome';
import { type Address, compareAddresses, formatAddress, parseAddress } from '../../net/address';
import { blockAround } from '../../net/special-ranges';
import {
  contains,
  formatCidr,
  overlaps,
  parseCidr,
  prefixFor,
  sizeOf,
  type Subnet,
  subnetAround,
} from '../../net/subnet';
import { optionSubnet } from '../../targets/address-plan';
import { addressesNeeded, type Ranges } from '../../targets/cluster-options';
import { headerOf } from './columns';
import type { TableRow } from './table';

/** Addresses that need more than this, and more than their number does, are taken for a mistake. */
const widestGuess = 16;

/** The subnet that the cells state, or else the smallest, from a /24 up, that holds them all. */
function subnetHolding(network: string, rows: readonly TableRow[]): Subnet | undefined {
  const cells = rows.map(({ values, line }) => ({ text: values[headerOf(network)], line }));
  const stated = cells.map(({ text }) => parseCidr(text)).find(Boolean);
  if (stated) return stated;
  const sorted = cells
    .map(({ text, line }) => ({ address: parseAddress(text), line }))
    .filter((cell): cell is { address: Address; line: number } => cell.address !== undefined)
    .sort((a, b) => compareAddresses(a.address, b.address));
  const [lowest, highest] = [sorted[0], sorted.at(-1)];
  if (!lowest || !highest) return undefined;
  const longest = Math.min(24, prefixFor(addressesNeeded(rows.length)));
  for (let prefix = longest; prefix >= Math.min(widestGuess, longest); prefix--) {
    const subnet = subnetAround(lowest.address, prefix);
    if (contains(subnet, highest.address)) return subnet;
  }
  throw new Refusal(
    `Lines ${lowest.line} and ${highest.line}: The ${network} addresses run from ${formatAddress(lowest.address)} to ${formatAddress(highest.address)}, too far apart for one network. Correct the stray one, or write a prefix length after an address.`,
  );
}

/** The usual range, or the nearest of its size in 10.0.0.0/8 that none of the others overlaps. */
function clearOf(others: readonly Subnet[], usual: Subnet): Subnet {
  const step = Math.max(2 ** 16, sizeOf(usual));
  const { first } = blockAround(usual.first);
  for (let moved = 0; moved < 2 ** 24; moved += step) {
    const subnet = subnetAround(first + ((usual.first + BigInt(moved)) % 2n ** 24n), usual.prefix);
    if (!others.some((other) => overlaps(other, subnet))) return subnet;
  }
  throw new Refusal('The nodes’ networks leave no room in 10.0.0.0/8 for the pod and service ranges.');
}

/** The networks that the rows' addresses lie in, and the other ranges clear of those. */
export function rangesAround(rows: readonly TableRow[], usual: Ranges): Ranges {
  const ranges = new Map<keyof Ranges, Subnet | undefined>([
    ['controlNetwork', subnetHolding('control', rows)],
    ['deployNetwork', subnetHolding('deploy', rows)],
  ]);
  const place = (option: keyof Ranges): string => {
    const placed = [...ranges.values()].flatMap((subnet) => subnet ?? []);
    const subnet = ranges.get(option) ?? clearOf(placed, optionSubnet(usual[option]));
    ranges.set(option, subnet);
    return formatCidr(subnet);
  };
  return {
    controlNetwork: place('controlNetwork'),
    deployNetwork: place('deployNetwork'),
    serviceRange: place('serviceRange'),
    podRange: place('podRange'),
  };
}
