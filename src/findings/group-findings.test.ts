import { expect, it } from 'vitest';
import { groupFindings } from './group-findings';

const finding = (message, details = {}) => ({
  id: message,
  rule: 'rule',
  severity: 'warning',
  message,
  ...details,
});
const wordsOf = (...findings) =>
  groupFindings(findings).map(({ places }) => places.map(({ words }) => words.join('|')));

it('folds findings that differ only in what they name, and keeps what differs', () => {
  const messages = [
    'cmp01 has 10.0.0.1 on ens4, outside 10.1.0.0/24.',
    'motto is misspelt.',
    'cmp02 has 10.0.0.2 on ens4, outside 10.1.0.0/24.',
    'web has 10.0.0.3 on ens4, outside 10.1.0.0/24.',
  ];
  expect(wordsOf(...messages.map((message) => finding(message)))).toEqual([
    ['cmp01|10.0.0.1', 'cmp02|10.0.0.2', 'web|10.0.0.3'],
    [''],
  ]);
});

it('keeps a key together with the parameter that it comes from', () => {
  const messages = ['a:b (from c_d) is empty.', 'e is empty.', 'f:g is empty.'];
  expect(wordsOf(...messages.map((message) => finding(message)))).toEqual([['a:b (from c_d)', 'e', 'f:g']]);
});

it.each([
  [finding('c is empty.', { severity: 'error' })],
  [finding('c is empty.', { rule: 'other' })],
  [finding('c is weak.')],
])('folds no other severity, rule or wording in, and leaves two as they are', (third) =>
  expect(wordsOf(finding('a is empty.'), finding('b is empty.'), third)).toHaveLength(3),
);
