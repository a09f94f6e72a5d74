import { describe, expect, it } from 'vitest';
import { editYaml, escapeReferences, YamlEditError } from './edit';
import { parseYaml } from './parse';
import { fromPlain } from './plain';
import { dig, Float } from './value';

const set = (path, value, more = {}) => ({ set: path.split('.'), value: fromPlain(value), ...more });
const remove = (path, more = {}) => ({ remove: path.split('.'), ...more });

describe('editYaml', () => {
  it.each([
    ['keeps a comment and its spacing', 'a:   1  # one\n', [set('a', 2)], 'a:   2  # one\n'],
    ['keeps quotes', `a: 'x'\nb: "y"\n`, [set('a', "it's"), set('b', 'z')], `a: 'it''s'\nb: "z"\n`],
    ['quotes what PyYAML would convert', 'a: x\n', [set('a', '1.10')], "a: '1.10'\n"],
    ['keeps a float a float', 'a: x\n', [set('a', new Float(4))], 'a: 4.0\n'],
    ['leaves an equal value as it is spelt', 'a: True\n', [set('a', true)], 'a: True\n'],
    ['keeps a boolean’s capital', 'a: True\n', [set('a', false)], 'a: False\n'],
    ['fills an empty value', 'a: # none\nb:\n', [set('a', 1), set('b.c', 2)], 'a: 1 # none\nb:\n  c: 2\n'],
    ['drops a tag', 'a: !!str 5\n', [set('a', 6)], 'a: 6\n'],
    ['replaces a block scalar', 'a: |\n  x\n  y\nb: 1\n', [set('a', 'p\nq')], 'a: "p\\nq"\nb: 1\n'],
    ['replaces a block by a scalar', 'a: # c\n  b: 1\nd: 1\n', [set('a', 5)], 'a: 5 # c\nd: 1\n'],
    [
      'follows the indentation',
      'a:\n    b:\n      - 1\n',
      [set('c.d', [2])],
      'a:\n    b:\n      - 1\nc:\n    d:\n      - 2\n',
    ],
    ['keeps CRLF and a BOM', '\ufeffa: 1\r\n', [set('b.c', 2)], '\ufeffa: 1\r\nb:\r\n  c: 2\r\n'],
    ['adds no final line break', 'a: 1', [set('b', 2)], 'a: 1\nb: 2'],
    ['starts a file of comments', '# top\n', [set('a.b', 1)], '# top\na:\n  b: 1\n'],
    [
      'adds after a sibling',
      'a: 1\nz: 1\n',
      [set('b', 2, { after: 'a', comment: 'Why' }), set('c', 3, { after: 'b' })],
      'a: 1\n# Why\nb: 2\nc: 3\nz: 1\n',
    ],
    ['adds below a nested comment', 'a:\n  b: 1\n  # b: 2\n', [set('c', 1)], 'a:\n  b: 1\n  # b: 2\nc: 1\n'],
    ['edits the duplicate that wins', 'a: 1\na: 2\n', [set('a', 3)], 'a: 1\na: 3\n'],
    ['removes every duplicate', 'a: 1\nb: 1\na: 2\n', [remove('a')], 'b: 1\n'],
    ['prunes emptied parents', 'a:\n  b:\n    c: 1\n# d\nd: 1\n', [remove('a.b.c')], '# d\nd: 1\n'],
    ['removes a comment on request', 'a: 1\n# b\nb: 1\n', [remove('b', { withComment: true })], 'a: 1\n'],
    ['removes the first key of an item', '- a: 1\n  b: 2\n', [{ remove: [0, 'a'] }], '- b: 2\n'],
    [
      'renames in place',
      'a: 1 # c\nb: 2\n',
      [{ rename: ['a'], to: '~a' }, set('~a', 5)],
      '~a: 5 # c\nb: 2\n',
    ],
    ['inserts an item', 'a:\n- 1\n- 3\n', [{ append: ['a'], value: 2, index: 1 }], 'a:\n- 1\n- 2\n- 3\n'],
    [
      'keeps the items that stay',
      'a:\n- x # 1\n- y # 2\n- z # 3\n',
      [set('a', ['x', 'z', 'w'])],
      'a:\n- x # 1\n- z # 3\n- w\n',
    ],
    ['edits a flow list', 'a: [ x, y ]\n', [set('a', ['y', '${p}'])], "a: [ y, '${p}' ]\n"],
    ['edits a flow mapping', 'a: {x: 1, y: 2}\n', [remove('a.y'), set('a.z', [1])], 'a: {x: 1, z: [1]}\n'],
    ['opens an empty flow collection', 'a: [] # c\n', [{ append: ['a'], value: 1 }], 'a: # c\n- 1\n'],
    ['edits one use of an alias', 'a: &x {b: 1}\nc: *x\n', [set('c.b', 2)], 'a: &x {b: 1}\nc:\n  b: 2\n'],
    ['keeps the value of an alias', 'a: &x 1\nb: *x\n', [set('a', 2)], 'a: &x 2\nb: 1\n'],
    [
      'overrides a merged key',
      'a: &x {b: 1}\nm: 0\nc:\n  <<: *x\n',
      [set('c.b', 2)],
      'a: &x {b: 1}\nm: 0\nc:\n  <<: *x\n  b: 2\n',
    ],
  ])('%s', (_, text, edits, expected) => {
    expect(editYaml(text, edits)).toBe(expected);
  });

  it.each([
    ['a file with a syntax error', 'a: [\n', set('b', 1), /syntax error/],
    ['a key under a scalar', 'a: ${x}\n', set('a.b', 1), /a holds a single value/],
    ['a rename onto another key', 'a: 1\nb: 2\n', { rename: ['a'], to: 'b' }, /b exists already/],
    ['removing a merged key', 'a: &x {b: 1}\nc:\n  <<: *x\n  d: 1\n', remove('c.b'), /in place/],
  ])('refuses %s', (_, text, edit, message) => {
    expect(() => editYaml(text, [edit])).toThrow(message);
  });

  it('makes thousands of edits to one file', () => {
    const numbers = Array.from({ length: 3000 }, (_, n) => n);
    const text = editYaml(
      'list:\n- first\nnodes:\n  last: 0\n',
      numbers.flatMap((n) => [set(`nodes.n${n}.address`, n), { append: ['list'], value: n }]),
    );
    const { value } = parseYaml(text);
    expect(dig(value, 'nodes', 'n2999', 'address')).toBe(2999);
    expect(dig(value, 'list')).toEqual(['first', ...numbers]);
  });
});

describe('escapeReferences', () => {
  it('escapes references and queries', () => {
    expect(escapeReferences('a ${b} $[c] $d')).toBe('a \\${b} \\$[c] $d');
  });

  it('refuses what reclass has no spelling for', () => {
    expect(() => escapeReferences('\\${b}')).toThrow(YamlEditError);
  });
});
