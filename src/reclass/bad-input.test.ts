import { describe, expect, test } from 'vitest';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { toPlain } from '../test-support/to-plain';
import { dig } from '../yaml/value';
import { explain } from './explain';
import { Inventory } from './inventory';
import { findReferences } from './references';
import { faultLines, inventoryOf, nodeWith } from './test-support/inventories';
import { randomInventory } from './test-support/random-inventory';

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i, i + 1)).join('\n');

describe('limits', () => {
  test.each([
    ['text that doubles', `a0: xx\n${lines(60, (i, j) => `a${j}: \${a${i}}\${a${i}}`)}`, /steps/],
    ['a list that doubles', `a0: [x]\n${lines(60, (i, j) => `a${j}: ["\${a${i}}", "\${a${i}}"]`)}`, /32 MB/],
    [
      'a list that is appended to itself',
      `a0: [x]\n${lines(60, (i, j) => `~a${j}: \${a${i}}\na${j}: \${a${i}}`)}`,
      /steps|MB/,
    ],
    [
      'a long chain of references',
      `${lines(3000, (i, j) => `a${i}: x\${a${j}}`)}\na3000: 1`,
      /500 references deep/,
    ],
    ['nesting by references', `a0: 1\n${lines(3000, (i, j) => `a${j}: ["\${a${i}}"]`)}`, /200 levels/],
    ['a mapping that grows as it is read', 'a:\n  ~x: ${a}\n  x: {x: {}}', /deep|circle|itself/],
    ['references in references', `a: ${'${'.repeat(5000)}x${'}'.repeat(5000)}`, /nested more than 20 deep/],
    ['a text of references', `a: ${'${b}'.repeat(60_000)}`, /more than 50,000 references/],
    ['a file of many values', `a:\n${'-\n'.repeat(500_001)}`, /more than 500,000 values/],
    ['a long file with an anchor', `a: &a ${'x'.repeat(5e6)}`, /more than 5,000,000 characters/],
    ['nested lists', `a: ${'['.repeat(50_000)}`, /nested more than 100 deep/],
  ])('%s is refused, with the cause', (_, parameters, cause) => {
    const { node } = nodeWith(parameters);
    expect(faultLines(node).join('\n')).toMatch(cause);
    expect(node.faults.length).toBeLessThan(5);
  });

  test('many copies of a large value are refused', () => {
    const { node } = nodeWith(`big: ${'x'.repeat(1e6)}\n${lines(100, (i) => `a${i}: \${big}`)}`);
    expect(faultLines(node)).toEqual([expect.stringContaining('more than 32 MB')]);
  });

  function inventoryOfMany(parameters, own) {
    const nodes = Array.from({ length: 40 }, (_, i) => [
      `nodes/n${i}.yml`,
      `classes: [c]\nparameters: {a0: ${own(i)}}`,
    ]);
    return inventoryOf({ ...Object.fromEntries(nodes), 'classes/c.yml': `parameters:\n${parameters}` });
  }
  const doubling = `  a0: same\n${lines(21, (i, j) => `  a${j}: \${a${i}}\${a${i}}`)}`;
  const faultsOfAll = (inventory) => inventory.nodeNames.map((name) => faultLines(inventory.resolve(name)));

  test('nodes that are each within the limits are refused together', () => {
    const inventory = inventoryOfMany(doubling, (i) => `n${i}`);
    const faults = faultsOfAll(inventory);
    expect(faults[0]).toEqual([]);
    expect(new Set(faults.flat())).toEqual(
      new Set([expect.stringMatching(/^nodes\/n\d+.yml:1: Resolving all the nodes/)]),
    );
    expect(faultsOfAll(new Inventory(inventory.files, inventory)).at(-1)).toHaveLength(1);

    const mended = new Inventory(new Map(inventory.files).set('classes/c.yml', ''), inventory);
    expect(faultsOfAll(mended).flat()).toEqual([]);
  });

  test('nodes that only repeat a shared value do not expand it again', () => {
    expect(faultsOfAll(inventoryOfMany(doubling, () => 'same')).flat()).toEqual([]);
  });

  test('a mapping that is merged into itself, with a conflict at each level, is refused', () => {
    const { faults } = inventoryOf({
      'reclass-config.yml': 'scalar_parameters: f',
      'classes/a.yml': 'parameters: {f: {d: "${e:d:t}"}}',
      'classes/b.yml': '{classes: [a], parameters: {e: "${d}", d: {e: null}}}',
      'classes/c.yml': '{classes: [b], parameters: {d: {e: {}}}}',
      'nodes/n.yml': '{classes: [c], parameters: {e: {e: "${d}"}, f: {d: "${d}"}}}',
    }).resolve('n');
    expect(faults.map(({ kind }) => kind)).toContain('limit');
  });

  test('too many nodes are refused', () => {
    const nodes = Array.from({ length: 12_001 }, (_, i) => [`nodes/n${i}.yml`, '']);
    expect(faultLines(inventoryOf(Object.fromEntries(nodes)).resolve('n7'))).toEqual([
      'nodes/n0.yml:1: There are more than 12,000 nodes, which is the limit.',
    ]);
  });

  test('classes may not include each other without end', () => {
    const classes = Array.from({ length: 2000 }, (_, i) => [`classes/c${i}.yml`, `classes: [c${i + 1}]`]);
    const node = inventoryOf({ ...Object.fromEntries(classes), 'nodes/n.yml': 'classes: [c0]' }).resolve('n');
    expect(faultLines(node)).toEqual([
      'classes/c99.yml:1: Classes include each other more than 100 deep, at c100.',
    ]);
  });
});

describe('patterns in the settings', () => {
  const name = 'a'.repeat(200);
  const mapped = (mapping) =>
    inventoryOf({
      'reclass-config.yml': `class_mappings:\n- '${mapping} os'`,
      [`nodes/${name}.yml`]: '',
      'classes/os.yml': '',
    }).resolve(name);

  test.each([
    '/(a+)+b/',
    '/(a|aa)*b/',
    '/((a*))*b/',
    '/(a*){9}b/',
    '/.*.*.*.*.*.*.*b/',
    `/${'a?'.repeat(40)}b/`,
  ])('%s is refused', (pattern) => {
    expect(faultLines(mapped(pattern))).toEqual([expect.stringMatching(/^reclass-config.yml:2: .*for ever/)]);
  });

  test.each([
    ['/^(?P<kind>a|b)a+\\Z/', true],
    ['/(?i)^A{,300}$/', true],
    ['/^(?!a)/', false],
    ['[!b]*a?', true],
    [`${'*a'.repeat(30)}*b`, false],
  ])('%s is matched as Python does', (pattern, matches) => {
    expect(mapped(pattern)).toMatchObject({ faults: [], classes: matches ? ['os'] : [] });
  });
});

test('names that mean something to JavaScript are ordinary names', () => {
  const node = inventoryOf({
    'nodes/__proto__.yml':
      'classes: [constructor]\nparameters: {__proto__: {b: "${__proto__:a}"}, c: "${toString}"}',
    'classes/constructor.yml': 'parameters: {__proto__: {a: 1}}',
  }).resolve('__proto__');
  expect(dig(node.parameters, '__proto__', 'b')).toBe(1);
  expect(node.faults.map(({ subject }) => subject)).toEqual(['toString']);
  expect(Object.keys(toPlain(node.parameters))).toContain('__proto__');
  expect({}.a).toBeUndefined();
});

test('a damaged inventory resolves and explains, with faults on lines that exist', () => {
  for (const seed of seeds(200)) {
    const { pick, below, several } = seededRandom(seed);
    const files = randomInventory(seed);
    several(1, 4, () => {
      const [path, text] = pick([...files]);
      const at = below(Math.min(text.length, 400));
      files.set(
        path,
        text.slice(0, at) + pick([...'${}[]\\~=:,.*(/ \n', '', '${', '$[']) + text.slice(at + below(3)),
      );
    });
    const inventory = new Inventory(files);
    const node = inventory.resolve('n0');
    for (const { file, line, message } of node.faults) {
      expect(files.get(file).split('\n')[line - 1], `seed ${seed}`).toBeDefined();
      expect(message).toMatch(/^[^\n]+\.$/);
    }
    for (const { file } of explain(inventory, node, ['e', 'd', 'l']).setters)
      expect(files.has(file)).toBe(true);
  }
});

test('references are found in any text, with ranges that hold them', () => {
  let found = 0;
  for (const seed of seeds(3000)) {
    const { pick, several } = seededRandom(seed);
    const text = several(1, 10, () => pick(['${', '}', '${a}', '\\', '$[', ']', '$', 'a:b', ' '])).join('');
    for (const { start, end, name } of findReferences(text)) {
      expect(text.slice(start, end)).toBe(`\${${name}}`);
      found++;
    }
  }
  expect(found).toBeGreaterThan(500);
});
