import { bothFamilies, familyOf } from './address';
import { isForHosts } from './special-ranges';
import { formatCidr, overlaps, parseCidr, prefixFor, sizeOf, type Subnet } from './subnet';

export const smallestServiceRange = 32;

/** The largest IPv6 ranges that Kubernetes takes, as prefix lengths. */
const shortestPrefixes: Readonly<Record<string, number>> = { 'pod range': 48, 'service range': 108 };

/** Why an IPv6 range is too large for pods or services. */
export function innerRangeProblem(name: string, text: string): string | undefined {
  const [range, shortest = 0] = [parseCidr(text, [6]), shortestPrefixes[name]];
  return range && range.prefix < shortest
    ? `This is too large for Kubernetes. Type a /${shortest} or a smaller range.`
    : undefined;
}

/** Why a text will not do as a range for hosts, pods or services. `others` are named as in "pod range". */
export function rangeProblem(
  text: string,
  needed: number,
  others: readonly (readonly [string, Subnet | undefined])[],
  families = bothFamilies,
): string | undefined {
  const range = parseCidr(text, families);
  const example = families.includes(4) ? '10.20.0.0/24' : 'fd00:20::/64';
  if (!range) return `Type a range such as ${example}.`;
  if (range.address !== range.first) return `That has host bits set. Type ${formatCidr(range)}.`;
  if (range.prefix < 8 || !isForHosts(range.first))
    return `Hosts cannot use these addresses. Type a range such as ${example}.`;
  if (sizeOf(range) < needed)
    return `This is too small. Type a /${prefixFor(needed, familyOf(range.first))} or a larger range.`;
  const [name, clash] = others.find(([, other]) => other && overlaps(range, other)) ?? [];
  return clash && `This overlaps the ${name}, ${formatCidr(clash)}. Type a range outside it.`;
}
