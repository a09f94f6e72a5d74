import { expect, it } from 'vitest';
import { mergeTexts } from './merge-texts';

const base = 'a: 1\nb: 2\nc: 3\nd: 4\n';

it.each(['\n', '\r\n'])('keeps changes to lines that lie apart, with the line ending %j', (end) => {
  const texts = [base, `top: 0\n${base}`, base.replace('d: 4\n', 'd: 5')];
  expect(mergeTexts(...texts.map((text) => text.replaceAll('\n', end)))).toBe(
    'top: 0\na: 1\nb: 2\nc: 3\nd: 5'.replaceAll('\n', end),
  );
});

it.each([
  ['the same line', base, base.replace('2', '7'), base.replace('2', '8')],
  ['additions at one place', base, `${base}e: 5\n`, `${base}f: 6\n`],
  ['a deleted file', base, undefined, `${base}e: 5\n`],
  ['a file that both have made', undefined, base, `${base}e: 5\n`],
  [
    'a change that would fit a second block',
    'x:\n a\n b\n c\ny:\n a\n b\n c\n',
    'x:\n a\n ours\n c\ny:\n a\n b\n c\n',
    'x:\n a\n theirs\n c\ny:\n a\n b\n c\n',
  ],
])('does not merge %s', (_, ...texts) => {
  expect(mergeTexts(...texts)).toBeUndefined();
});
