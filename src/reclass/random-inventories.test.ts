import { expect, test } from 'vitest';
import { hasRealReclass } from '../test-support/real-reclass';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { parseYaml } from '../yaml/parse';
import { printYaml } from '../yaml/print';
import { pythonRepr } from '../yaml/python';
import { dig, isList, isMapping } from '../yaml/value';
import { Inventory } from './inventory';
import { originChain } from './origin';
import { faultLines, nodeJson } from './test-support/inventories';
import { randomInventory } from './test-support/random-inventory';
import { realNodes } from './test-support/real-nodes';

test.runIf(hasRealReclass())('gives what real reclass gives, or refuses where it does', () => {
  const tried = seeds(100);
  const inventories = tried.map(randomInventory);
  const counts = { resolved: 0, refused: 0 };
  for (const [index, nodes] of realNodes(inventories).entries()) {
    const inventory = new Inventory(inventories[index]);
    for (const [name, real] of Object.entries(nodes)) {
      if (real.hitsBug) continue;
      const node = inventory.resolve(name);
      expect
        .soft(node.faults.length > 0 ? 'refused' : nodeJson(node), `seed ${tried[index]}, ${name}`)
        .toBe(real.json ?? 'refused');
      counts[real.json ? 'resolved' : 'refused']++;
    }
  }
  expect(Math.min(counts.resolved, counts.refused)).toBeGreaterThan(tried.length / 2);
});

test('an inventory that builds on an earlier one gives what a new one gives', () => {
  const bulk = Array(1000).fill('"${number}"');
  for (const seed of seeds(40)) {
    const { pick, chance } = seededRandom(seed);
    const first = randomInventory(seed);
    // With this much to resolve, an inventory also starts from what the earlier one resolved.
    if (chance(0.6))
      first.set('classes/base.yml', first.get('classes/base.yml').replace('{', `{bulk: [${bulk}], `));
    let inventory = new Inventory(first);
    for (let round = 1; round <= 4; round++) {
      const earlier = inventory;
      const before = earlier.nodeNames.map((name) => nodeJson(earlier.resolve(name)));
      const [path, text] = pick([...randomInventory(seed + round * 1000)]);
      const files = new Map(earlier.files).set(path, text);
      if (chance(0.15)) files.delete(path);
      inventory = new Inventory(files, earlier);
      const fresh = new Inventory(files);
      for (const name of fresh.nodeNames) {
        const [reused, anew] = [inventory.resolve(name), fresh.resolve(name)];
        expect([nodeJson(reused), faultLines(reused)], `seed ${seed}`).toEqual([
          nodeJson(anew),
          faultLines(anew),
        ]);
      }
      const undone = new Inventory(earlier.files, inventory);
      expect(undone.nodeNames.map((name) => nodeJson(undone.resolve(name)))).toEqual(before);
    }
  }
});

test('after edits to single values, so do its faults and the origins of its values', () => {
  const bulk = `bulk:\n${Array.from({ length: 300 }, (_, index) => `    k${index}: \${number}\n`).join('')}`;
  const words = [
    '7',
    'word',
    'null',
    'true',
    '${number}',
    '${missing}',
    'a${number}',
    '${a}',
    '${b}',
    '${open}x${y',
  ];
  const seen = (inventory, name) => {
    const node = inventory.resolve(name);
    const paths = scalarPaths(node.parameters).filter(([key]) => key !== 'bulk');
    return [nodeJson(node), node.faults, paths.map((path) => originChain(inventory, node, path))];
  };
  let rebuilt = 0;
  for (const seed of seeds(16)) {
    const { pick } = seededRandom(seed);
    const inBlocks = ([path, text]) => {
      const printed = printYaml(parseYaml(text).value);
      return [
        path,
        path === 'classes/base.yml'
          ? printed.replace(/^parameters:\n/m, (key) => `${key}  ${bulk}`)
          : printed,
      ];
    };
    let inventory = new Inventory(new Map([...randomInventory(seed)].map(inBlocks)));
    for (let round = 0; round < 8; round++) {
      const earlier = inventory;
      const before = earlier.nodeNames.map((name) => seen(earlier, name));
      const [path, text] = pick([...earlier.files].filter(([file]) => file !== 'reclass-config.yml'));
      const value = pick([...text.matchAll(/(?<=(?<!k\d+): |- )[\w$][^\s]*$/gm)]);
      if (!value) continue;
      const edited = text.slice(0, value.index) + pick(words) + text.slice(value.index + value[0].length);
      const files = new Map(earlier.files).set(path, edited);
      inventory = new Inventory(files, earlier);
      const reused = inventory.nodeNames.map((name) => seen(inventory, name));
      if (parseYaml(edited).skeleton !== edited) rebuilt++;
      // A comment makes each text new, so that nothing read before is used.
      const fresh = new Inventory(new Map([...files].map(([file, each]) => [file, `${each}# ${round}\n`])));
      expect(reused, `seed ${seed}`).toEqual(fresh.nodeNames.map((name) => seen(fresh, name)));
      expect(earlier.nodeNames.map((name) => seen(earlier, name))).toEqual(before);
    }
  }
  expect(rebuilt).toBeGreaterThan(40);
});

function scalarPaths(value, path = []) {
  if (isList(value)) return value.flatMap((item, index) => scalarPaths(item, [...path, index]));
  return isMapping(value)
    ? [...value].flatMap(([key, item]) => (typeof key === 'string' ? scalarPaths(item, [...path, key]) : []))
    : [path];
}

test('the origin of a value is a place where that value is written', () => {
  let checked = 0;
  for (const seed of seeds(80)) {
    const files = randomInventory(seed);
    const inventory = new Inventory(files);
    const node = inventory.resolve('n0');
    if (node.faults.length > 0 || files.has('reclass-config.yml')) continue;
    for (const path of scalarPaths(node.parameters)) {
      if (['_reclass_', 'found', 'names'].includes(path[0])) continue;
      const raw = originChain(inventory, node, path).at(-1)?.raw;
      if (typeof raw === 'string' && /\$[{[]/.test(raw)) continue;
      expect
        .soft(raw === undefined ? 'no origin' : pythonRepr(raw), `seed ${seed}, ${path}`)
        .toBe(pythonRepr(dig(node.parameters, ...path)));
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(300);
});
