import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../../net/address';
import { overlaps, subnetAround } from '../../net/subnet';
import { addressAxis } from './address-axis';
import { layOutColumns } from './diagram-layout';
import { letterWidth } from './drawing';
import { placeParts } from './stack-layout';

test('bars on the address axis overlap exactly when their ranges do', () => {
  const subnet = fc
    .tuple(
      fc.bigInt(0n, 2n ** 18n).map((offset) => parseAddress('10.0.0.0') + offset),
      fc.integer({ min: 15, max: 30 }),
    )
    .map((pair) => subnetAround(...pair));
  const property = fc.property(fc.array(subnet, { minLength: 1, maxLength: 6 }), (subnets) => {
    const spans = subnets.map(addressAxis(subnets, 500));
    for (const [i, a] of spans.entries()) {
      expect(a.width).toBeGreaterThan(5);
      for (const [j, b] of spans.entries()) {
        const shared = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
        expect(shared > 1e-6).toBe(overlaps(subnets[i], subnets[j]));
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test('every part of a stack is placed apart from the others, even in a loop', () => {
  const property = fc.property(fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { maxLength: 8 }), (lists) => {
    const placed = placeParts(
      lists.map((below, index) => ({ name: `${index}`, restsOn: below.map(String) })),
    );
    expect(placed).toHaveLength(lists.length);
    for (const a of placed) {
      expect(placed.filter((b) => b.tier === a.tier && Math.abs(a.row - b.row) < 0.999)).toEqual([a]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [1200, 'aaabbbb'],
  [700, 'aaaB'],
  [400, 'AB'],
])('in %i px the compute nodes fold before the control nodes', (width, expected) => {
  const group = (id, role, count) => ({
    id,
    role,
    count,
    span: ['a', 'b'],
    nodes: Array(count).fill({ hostname: 'a', taps: [] }),
    taps: [],
  });
  const { columns } = layOutColumns([group('a', 'control', 3), group('b', 'compute', 4)], width);
  expect(columns.map(({ group, node }) => (node ? group.id : group.id.toUpperCase())).join('')).toBe(
    expected,
  );
});

test('a hostname fits its column, and a device the picture, however long they are', () => {
  const lengths = [fc.integer({ min: 1, max: 63 }), fc.integer({ min: 1, max: 15 }), fc.nat(1600)];
  const property = fc.property(...lengths, (hostLength, deviceLength, available) => {
    const taps = [{ first: '10.0.0.1', device: 'd'.repeat(deviceLength) }];
    const nodes = [{ hostname: 'h'.repeat(hostLength), taps }];
    const group = { role: 'compute', count: 1, span: ['a', 'b'], nodes, taps: [] };
    const { columns, width } = layOutColumns([group], available);
    expect(columns[0].width).toBeGreaterThan(hostLength * letterWidth);
    expect(width - columns[0].x).toBeGreaterThan(deviceLength * letterWidth);
  });
  fc.assert(property, { seed: 1 });
});
