import { expect, test } from 'vitest';
import { faultLines, inventoryOf } from '../reclass/test-support/inventories';
import { positionAt } from './locate';
import { parseYaml } from './parse';
import { findStrays } from './strays';

const told = (text, found) =>
  found.map(({ start, message }) => `${positionAt(text, start).line}: ${message}`);
const errorsIn = (text) => told(text, parseYaml(text).errors);
const straysIn = (text) => told(text, findStrays(text, parseYaml(text).root));

test.each([
  'a:\n<<<<<<< HEAD\n  b: 1\n=======\n  b: 2\n>>>>>>> topic\n',
  'a:\r\n<<<<<<< HEAD\r\n- 1\r\n||||||| base\r\n=======\r\n- 2\r\n>>>>>>> 1a2b3c (fix: it)\r\n',
  'a: 1\n=======\na: 2\n',
  'a: 1\n>>>>>>> topic\n',
  `a:\n<<<<<<< HEAD\n${'  - x\n'.repeat(400_000)}`,
])('a conflict marker is the one error of file %#', (text) => {
  expect(errorsIn(text)).toEqual([expect.stringMatching(/^2: .*conflict marker from git/)]);
});

test('a conflict inside brackets is read as PyYAML reads it, and is still found', () => {
  const text = 'a: [x,\n<<<<<<< HEAD\n  y,\n=======\n  z,\n]';
  expect([errorsIn(text), straysIn(text)]).toEqual([[], [expect.stringMatching(/^2: .*conflict marker/)]]);
});

const characters = [
  ['\xa0', 'a no-break space (U+00A0)'],
  ['\u2003', 'an unusual space (U+2003)'],
  ['\u200b', 'a zero-width space (U+200B)'],
  ['\u200e', 'an invisible character (U+200E)'],
];

test.each([
  ['a:\n  _ b: 1\n  c:\n    d: 2\n     e: 3', 2, 'in its indentation'],
  ['a:\n  b: 1\n   _c: 2', 3, 'in its indentation'],
  ['a:\n  b: 1\n_\n  c: 2', 3, 'in its indentation'],
  ['a: 1\nb:_2\nc: 3', 2, 'after a colon'],
  ['a: 1\nb:_\n  c: 3', 2, 'after a colon'],
  ['a:\n- x\n-_y', 3, 'after a dash'],
  ['a: "x"_\nb: 1', 1, 'beside a value'],
])('%j is refused for the character that stands at _', (pattern, line, where) => {
  for (const [character, name] of characters) {
    expect(errorsIn(pattern.replace('_', character))[0]).toContain(`${line}: This line has ${name} ${where}`);
  }
});

test.each([
  ['a:\n_ b: 1', 'in its indentation'],
  ['a:\n  b:_1', 'after a colon'],
  ['a:\n- b:_1', 'after a colon'],
  ['a:\n  b: _1', 'after a colon'],
  ['a:\n  -_x', 'after a dash'],
  ['a:\n  b_: 1', 'inside a key'],
  ['classes:\n- "sys_tem.x"', 'inside a class name'],
  ['a:\n  b: "${c:_d}"', 'inside a reference'],
  ['a:\n  b: 10.0.0.1_', 'beside a value'],
  ['a:\n  b: 1_# note', 'before a comment'],
])('%j is valid, and the character at _ is found', (pattern, where) => {
  for (const [character, name] of characters) {
    const text = pattern.replace('_', character);
    expect(errorsIn(text)).toEqual([]);
    expect(straysIn(text)).toEqual([expect.stringContaining(`2: This line has ${name} ${where}`)]);
  }
});

test.each([
  '\ufeffa: 1',
  '# a_b ${c_\na: 1 # c_',
  'a: "_b_"',
  'a: Note:_10_km',
  'a: |\n  _b:_c\n  =======\n',
  'a: "${b}_c"',
])('%j has no stray', (pattern) => {
  expect(straysIn(pattern.replaceAll('_', '\xa0'))).toEqual([]);
});

test('a character that upsets nothing is not blamed for another mistake', () => {
  expect(errorsIn('a: 1\xa0\nb: c: d')).toEqual([expect.stringMatching(/^2: A key cannot start here/)]);
});

test.each([
  ['classes:\n- base_', 2, 'inside a class name'],
  ['classes:\n  -_base', 2, 'after a dash'],
  ['parameters:\n  a: 1\n  b: ${a_}', 3, 'inside a reference'],
  ['classes: [base]\nparameters:\n  m:\n    k:_2', 4, 'after a colon'],
])('the fault of a node with %j names the character', (pattern, line, where) => {
  const files = {
    'nodes/n.yml': pattern.replace('_', '\xa0'),
    'classes/base.yml': 'parameters: {m: {k: 1}}',
  };
  expect(faultLines(inventoryOf(files).resolve('n'))[0]).toContain(
    `Line ${line} has a no-break space (U+00A0) ${where}`,
  );
});
