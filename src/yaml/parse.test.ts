import { describe, expect, test } from 'vitest';
import { hasRealReclass } from '../test-support/real-reclass';
import { seeds } from '../test-support/seeded-random';
import { readFully } from './full-reader';
import { locate, positionAt } from './locate';
import { parseYaml } from './parse';
import { pythonRepr } from './python';
import { readQuickly } from './quick-reader';
import { randomYaml } from './test-support/random-yaml';
import { realReadings } from './test-support/real-pyyaml';

describe('random texts', () => {
  const texts = seeds(2500).map(randomYaml);

  test.runIf(hasRealReclass())('are read as PyYAML reads them, or else refused', () => {
    let refusedOnlyByUs = 0;
    for (const [index, real] of realReadings(texts).entries()) {
      const { value, errors } = parseYaml(texts[index]);
      if (errors.length === 0) expect.soft(pythonRepr(value), JSON.stringify(texts[index])).toBe(real);
      else if (real !== null) refusedOnlyByUs++;
    }
    expect(refusedOnlyByUs).toBeLessThan(texts.length / 200);
  });

  test('give the same tree and positions in the quick reader as in the full one', () => {
    const ordinary = texts.filter(readQuickly);
    expect(ordinary.length).toBeGreaterThan(texts.length / 3);
    for (const text of ordinary) {
      const { root, errors } = readFully(text);
      expect([root, errors], JSON.stringify(text)).toEqual([readQuickly(text).root, []]);
    }
  });
});

test.each([
  ['a: "x\\\n\n  y"', "{'a': 'x\\ny'}"],
  ['\ufeff- !!str 1', "['1']"],
  ['a: [\nb,\n]\nc: "d\ne"#f', "{'a': ['b'], 'c': 'd e'}"],
  ['a: |\n  b', "{'a': 'b'}"],
])('reads %j unlike the yaml package', (text, repr) => {
  expect([pythonRepr(parseYaml(text).value), parseYaml(text).errors]).toEqual([repr, []]);
});

test.each([
  ['a:\n\tb: 1', 2, /tab/],
  ['a: 1\nb: {{ c }}', 2, /Quote text/],
  ['a: 1\nb: "c\nd: 2', 2, /quote/],
  ['a: 1\nb: [c\n\nd: 2', 2, /bracket has no closing ]/],
  ['a: 1\n---\nb: 2', 2, /second document/],
  ['a: 2021-02-30', 1, /2021-02-30 without quotes/],
  ['a: &x [*x]', 1, /inside its own anchor/],
  ['a: b\u0007', 1, /U\+0007/],
  [`${'- '.repeat(20_000)}x`, 1, /nested more than 100 deep/],
])('names the line and the cause of mistake %#', (text, line, cause) => {
  const [{ start, message }] = parseYaml(text).errors;
  expect([positionAt(text, start).line, message]).toEqual([line, expect.stringMatching(cause)]);
});

test('one tab is one mistake, however many lines follow', () => {
  expect(parseYaml('a:\n  b:\n\tc: 1\n    d: 2\n  e: 3\n  f: 4\n').errors).toMatchObject([
    { code: 'tab-as-indent' },
  ]);
});

test.each([
  [(i) => `[*a${i}, *a${i}]`, /more than 200,000 values/],
  [(i) => `{<<: [*a${i}, *a${i}]}`, /more than 200,000 values/],
  [(i) => `[*a${i}]`, /more than 100 deep/],
])('aliases cannot expand without end: %#', (value, cause) => {
  const text = Array.from({ length: 300 }, (_, i) => `a${i + 1}: &a${i + 1} ${value(i)}`).join('\n');
  const doc = parseYaml(`a0: &a0 {b: 1}\n${text}`);
  expect(doc.errors).toMatchObject([{ code: 'limit', message: expect.stringMatching(cause) }]);
});

describe('positions', () => {
  const text =
    '\ufeffbase: &base {x: 1}\r\nm:\r\n  k: old\r\n  <<: *base\r\n  k: "new" # note\r\n  80:\r\n  - a\r\n  - b\r\n';
  const doc = parseYaml(text);
  const source = (...path) => text.slice(locate(doc, path).value.start, locate(doc, path).value.end);

  test('lead to the entry that wins', () => {
    expect([source('m', 'k'), source('m', 'x'), source('m', '80')]).toEqual(['"new"', '1', '- a\r\n  - b']);
    expect(locate(doc, ['m', 'absent'])).toBeUndefined();
    expect(doc.duplicates).toMatchObject([{ path: ['m', 'k'], entries: { length: 2 } }]);
  });

  test('count lines and columns, but not a BOM', () => {
    expect([1, text.indexOf('old')].map((offset) => positionAt(text, offset))).toEqual([
      { line: 1, column: 1 },
      { line: 3, column: 6 },
    ]);
  });
});
