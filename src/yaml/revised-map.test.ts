import { expect, it } from 'vitest';
import { byKeys, revisedKeys, revisedMap } from './revised-map';

const first = new Map(Object.entries({ a: 1, b: 2, c: 3 }));

it('revises a copy, and keeps the order of its keys', () => {
  expect([...revisedMap(first, [['a', 9]])].join(' ')).toBe('a,9 b,2 c,3');
  expect(first.get('a')).toBe(1);
});

it('names the keys in which two revisions can differ, even on two branches', () => {
  const left = revisedMap(revisedMap(first, [['a', 8]]), [['a', 9]]);
  const right = revisedMap(first, [['c', 7]]);
  expect(revisedKeys(first, left)).toEqual(['a']);
  expect(revisedKeys(left, right)).toEqual(['a', 'c']);
  expect(revisedKeys(left, new Map(first))).toBeUndefined();
});

it('works on the keys once for all revisions, and anew for another map', () => {
  const seen = [];
  const count = byKeys((keys) => seen.push(keys.join('')));
  for (const map of [first, revisedMap(first, [['b', 0]]), new Map(first).set('d', 4)]) count(map);
  expect(seen).toEqual(['abc', 'abcd']);
});
