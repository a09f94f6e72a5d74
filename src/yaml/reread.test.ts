import { expect, test } from 'vitest';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { construct } from './construct';
import { readFully } from './full-reader';
import { parseYaml } from './parse';
import { reread } from './reread';
import { randomYaml } from './test-support/random-yaml';
import { dig } from './value';

const typed = ['', '1', 'x', '.5', 'e3', '0x', ':', ': ', ' ', ' #', '\n', '-', '${a:b}', '"', ',', '=', '_'];

test('after any small edit, gives what reading the whole text gives, or nothing', () => {
  let taken = 0;
  for (const seed of seeds(1500)) {
    const { below, pick } = seededRandom(seed);
    let document = parseYaml(randomYaml(seed));
    for (let round = 0; round < 30; round++) {
      const at = below(document.text.length + 1);
      const text = document.text.slice(0, at) + pick(typed) + document.text.slice(at + below(3));
      const later = reread(document, text);
      if (!later) continue;
      const { root, errors } = readFully(text);
      expect({ ...construct(root), root, syntax: errors }, JSON.stringify([document.text, text])).toEqual({
        value: later.value,
        root: later.root,
        errors: [],
        duplicates: [],
        syntax: [],
      });
      document = later;
      taken++;
    }
  }
  expect(taken).toBeGreaterThan(300);
});

test('keeps every collection that does not hold the value', () => {
  const earlier = parseYaml('a:\n  b: 10.0.0.9 # one\n  c:\n  - d\ne:\n  f: 1\n');
  const later = reread(earlier, earlier.text.replace('.9', '.10'));
  expect(dig(later.value, 'a', 'b')).toBe('10.0.0.10');
  expect(dig(earlier.value, 'a', 'b')).toBe('10.0.0.9');
  expect(dig(later.value, 'a', 'c')).toBe(dig(earlier.value, 'a', 'c'));
  expect(dig(later.value, 'e')).toBe(dig(earlier.value, 'e'));
});

test.each([
  ['an anchored value', 'a: &x 1\nb: *x\n'],
  ['a key that a later one hides', 'a: 1\na: 3\n'],
  ['a value in brackets, which moves its neighbours', 'a: [1, 3]\n'],
])('leaves %s to the readers', (_, text) => {
  expect(reread(parseYaml(text), text.replace('1', '22'))).toBeUndefined();
});
