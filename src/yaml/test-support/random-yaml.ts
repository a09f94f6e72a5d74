import { seededRandom } from '../../test-support/seeded-random';

const words =
  `a|b|c|key|two words|x:y|x#y|-x|a - b|\${a:b}|é|1|-0|010|08|0x1F|0b1_0|1_000|1:30|1:60|01:30|52:54:00:12:34:56|3.0|1.10|.5|-.5|1e3|1.0e+16|1.|1:30.5|.inf|.NaN|yes|No|y|ON|tRUE|~|null|2021-03-04|2021-3-4|2021-03-04 5:06:07|2021-03-04T05:06:07.5Z|2021-03-04t05:06:07 -3:30|18446744073709551615|10.0.0.1|''|'it''s'|'a: b'|"a\\nb"|"a\\"b"|"#"|"1"|"<<"`.split(
    '|',
  );
const rareWords = [
  ...'=|<<|2021-02-30|0x_|"\\x41\\u00e9\\/\\ \\e"|"\\q"|!!str 1|!!float 3|!!int "7"|!!bool Yes|!!null x|! 1|!x y'.split(
    '|',
  ),
  ...'*one|*two|&one a|&two 1|{{ x }}|@x|%x|?x|:x|a:|\u{1f680}|"a\u2028b"'.split('|'),
];
const noise = [...' \n\t#:-"\'[]{},|>&*!?\\', ': ', '\n ', ' #', '\n---\n', '\n...\n', '\x85', '\r', '\x07'];

/** A YAML text, mostly of the ordinary kind. Some are damaged by a stray or a missing character. */
export function randomYaml(seed) {
  const { chance, pick, several, below } = seededRandom(seed);
  const rarity = pick([0, 0, 0.05, 0.15]);
  const spaces = (count) => ' '.repeat(Math.max(count, 0));
  const word = () => pick(chance(rarity / 2) ? rareWords : words);
  const lineEnd = () =>
    pick(['', '', '', '', ' ', ' # note']) +
    pick(['\n', '\n', '\n', '\n\n', `\n${spaces(below(6))}# note\n`]);
  const lineBreak = () => `\n${chance(0.2) ? '\n' : ''}${spaces(below(9))}`;

  const flow = (depth) => {
    const item = () => (depth < 2 && chance(rarity) ? flow(depth + 1) : word());
    const comma = () => (chance(rarity) ? `,${lineBreak()}` : pick([',', ', ', ' , ']));
    if (chance(rarity * 3)) return `{${several(0, 3, () => `${word()}: ${item()}`).join(comma())}}`;
    return chance(0.1) ? '{}' : `[${several(0, 3, item).join(comma())}${chance(0.1) ? comma() : ''}]`;
  };
  const blockText = (indent) => {
    const header = pick(['|', '>']) + pick(['', '', '-', '+', '2', '1-']) + pick(['', '', ' # note']);
    const line = (index) =>
      chance(0.25)
        ? spaces(below(8))
        : spaces(indent + 2 + (index > 0 && chance(0.2) ? 2 : 0)) + pick(['text', '# text', 'a: b ']);
    return `${header}\n${several(0, 4, (index) => `${line(index)}\n`).join('')}`;
  };
  const value = (indent, depth, isEntry) => {
    if (depth < 3 && chance(0.35)) {
      if (!isEntry && chance(0.6)) return ` ${block(indent + 2, depth + 1).trimStart()}`;
      const anchor = chance(rarity) ? ` &${pick(['one', 'two'])}` : '';
      return (
        anchor +
        lineEnd() +
        (isEntry && chance(0.3) ? list(indent, depth + 1) : block(indent + 1 + below(3), depth + 1))
      );
    }
    if (chance(0.1)) return ` ${blockText(indent)}`;
    if (chance(rarity))
      return ` ${pick(['a_b', '"a _b"', "'a_b'", '"a\\_b"']).replace('_', lineBreak())}${lineEnd()}`;
    return (chance(0.1) ? '' : pick([' ', ' ', '  ']) + (chance(0.15) ? flow(0) : word())) + lineEnd();
  };
  const list = (indent, depth) =>
    several(1, 3, () => `${spaces(indent)}-${value(indent, depth, false)}`).join('');
  const entry = (indent, depth) => {
    if (chance(rarity / 2)) return `<<: ${pick(['*one', '{a: 1, 1: 2}', '[{a: 1}, {a: 2, b: 3}]'])}\n`;
    if (chance(rarity / 4)) return `? ${word()}\n${spaces(indent)}:${value(indent, depth, false)}`;
    return `${word()}:${value(indent, depth, true)}`;
  };
  const block = (indent, depth) =>
    chance(0.25) ? list(indent, depth) : several(1, 3, () => spaces(indent) + entry(indent, depth)).join('');

  let text = pick(['', '', '', '---\n', '# note\n', '\ufeff']) + block(0, 0);
  if (chance(0.15)) text = text.slice(0, -1);
  if (chance(0.15)) text = text.replaceAll('\n', '\r\n');
  const characters = [...text];
  if (chance(0.4)) characters.splice(below(characters.length), below(2), chance(0.8) ? pick(noise) : '');
  return characters.join('');
}
