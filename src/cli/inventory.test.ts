import { expect, test, vi } from 'vitest';
import { withFolder } from '../test-support/folders';
import { labModel } from '../test-support/lab-model';
import { hasRealReclass, realInventory } from '../test-support/real-reclass';
import { ModelError, UsageError } from './command';
import { inventory } from './inventory';
import { nodeinfo } from './nodeinfo';

/** Both commands read the whole model before they first wait. */
async function printed(command, files, ...args) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    expect(await withFolder(files, (folder) => command([folder, ...args]))).toBe(0);
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    write.mockRestore();
  }
}

const small = new Map([
  ['classes/base.yml', 'applications: [ntp]\nparameters:\n  version: ${number}\n'],
  ['nodes/a.yml', 'classes: [base]\nparameters: {number: 3.0}\n'],
  ['nodes/b.yml', 'classes: [base]\n'],
  ['nodes/c.yml', 'classes: [base]\n'],
]);

test.runIf(hasRealReclass())('inventory prints what reclass prints', async () => {
  const real = realInventory(labModel());
  for (const node of Object.values(real)) delete node.__reclass__;
  expect(JSON.parse(await printed(inventory, labModel())).nodes).toEqual(real);
});

test('inventory lists the nodes of each class and application', async () => {
  const whole = JSON.parse(await printed(inventory, new Map([...small].slice(0, 2))));
  expect(whole).toMatchObject({ classes: { base: ['a'] }, applications: { ntp: ['a'] } });
});

test('inventory refuses to print more than a gigabyte', async () => {
  const nodes = Array.from({ length: 1100 }, (_, i) => [`nodes/n${i}.yml`, 'classes: [big]']);
  const files = new Map([...nodes, ['classes/big.yml', `parameters:\n  a: ${'x'.repeat(1e6)}`]]);
  await expect(printed(inventory, files)).rejects.toThrow('more than 1 GB');
});

test('nodeinfo keeps a float, and minds only its own node', async () => {
  expect(await printed(nodeinfo, small, 'a')).toContain('"version": 3.0');
});

test('nodeinfo, given a hostname, names the node', async () => {
  const files = new Map([['nodes/cmp01.lab.example.yml', '']]);
  await expect(printed(nodeinfo, files, 'cmp01')).rejects.toThrow('Did you mean cmp01.lab.example?');
});

test('a refusal names each cause once, with its place', async () => {
  const line = 'classes/base.yml:3: version refers to ${number}, which is not defined.';
  await expect(printed(inventory, small)).rejects.toEqual(
    new ModelError(`reclass would refuse this model:\n${line} (b and 1 more)`),
  );
  await expect(printed(nodeinfo, small, 'b')).rejects.toEqual(
    new ModelError(`reclass would refuse b:\n${line}`),
  );
  await expect(printed(nodeinfo, small, 'x')).rejects.toThrow('The node x has no file');
  await expect(printed(nodeinfo, small)).rejects.toThrow(UsageError);
});
