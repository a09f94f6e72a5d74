import { expect, it } from 'vitest';
import { specReader } from './node-reader';

it('keeps a part for each pillar, but a bulky one only for the latest', () => {
  const read = (pillar) => [pillar.get('name')];
  const specOf = specReader({ addresses: read, flags: read });
  const [a, b] = ['a', 'b'].map((name) => specOf(new Map([['name', name]])));
  const { addresses, flags } = a;
  expect(a.flags).toBe(flags);
  expect([b.addresses, b.flags]).toEqual([['b'], ['b']]);
  expect(a.addresses).toBe(addresses);
  expect(a.flags).not.toBe(flags);
  expect(a.flags).toEqual(['a']);
});
