import { type Address, compareAddresses } from '../../net/address';
import type { AddressRange } from '../../net/subnet';

export interface AxisSpan {
  readonly x: number;
  readonly width: number;
}

/**
 * An axis on which a /24 and a /8 can both be seen. Order and overlaps are true; a stretch is as
 * wide as the logarithm of its size, up to that of all IPv4, and unused space is narrow.
 */
export function addressAxis(
  ranges: readonly AddressRange[],
  width: number,
): (range: AddressRange) => AxisSpan {
  const edges = [...new Set(ranges.flatMap(({ first, last }) => [first, last + 1n]))].sort(compareAddresses);
  const offsets = new Map<Address, number>();
  let total = 0;
  edges.forEach((edge, index) => {
    offsets.set(edge, total);
    const next = edges[index + 1];
    const isUsed = ranges.some(({ first, last }) => first <= edge && edge <= last);
    if (next !== undefined) total += isUsed ? 2 + Math.min(32, Math.log2(Number(next - edge))) : 3;
  });
  const at = (address: Address): number => ((offsets.get(address) ?? 0) / total) * width;
  return ({ first, last }) => ({ x: at(first), width: at(last + 1n) - at(first) });
}
