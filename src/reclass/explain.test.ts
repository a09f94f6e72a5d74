import { expect, test } from 'vitest';
import { classTree } from './class-tree';
import { explain } from './explain';
import { originChain } from './origin';
import { inventoryOf } from './test-support/inventories';

const inventory = inventoryOf({
  'classes/system.yml': [
    'parameters:',
    '  _param:',
    '    nic:',
    '      address: ${_param:single_address}',
    '      mtu: 1500',
    '  dns: [a]',
    '  pkgs: [vim]',
  ].join('\n'),
  'classes/role.yml': [
    'classes: [system]',
    'parameters:',
    '  _param:',
    '    single_address: ${_param:first}',
    '    first: 10.0.0.1',
    '  ens4: ${_param:nic}',
    '  dns: [b, c]',
    '  ~pkgs: [git]',
    '  url: http://${_param:first}/${nothing}',
  ].join('\n'),
  'nodes/n.yml': 'classes:\n- role\n- system\n- ghost\nparameters:\n  ens4:\n    mtu: 9000\n',
});
const node = inventory.resolve('n');
const setters = (...path) => explain(inventory, node, path).setters;
const places = (found) => found.map(({ file, line }) => `${file}:${line}`);

test('follows a parent given by reference, and then each whole reference', () => {
  expect(originChain(inventory, node, ['ens4', 'address'])).toMatchObject([
    { file: 'classes/system.yml', line: 4, pillarPath: ['_param', 'nic', 'address'] },
    { file: 'classes/role.yml', line: 4, raw: '${_param:first}' },
    { file: 'classes/role.yml', line: 5, raw: '10.0.0.1', sourcePath: ['parameters', '_param', 'first'] },
  ]);
});

test('lists who set a value in merge order, and who won', () => {
  expect(setters('ens4', 'mtu')).toMatchObject([
    { file: 'classes/system.yml', raw: 1500, wins: false, via: [{ file: 'classes/role.yml', line: 6 }] },
    { file: 'nodes/n.yml', line: 7, raw: 9000, wins: true, via: [] },
  ]);
});

test('knows which class gave an item of a list', () => {
  expect(setters('dns').map(({ wins }) => wins)).toEqual([true, true]);
  expect(setters('dns', 2)).toMatchObject([
    { file: 'classes/role.yml', raw: 'c', sourcePath: ['parameters', 'dns', 1], pillarPath: ['dns', 2] },
  ]);
});

test('an override wins alone, and keeps its prefix in the path', () => {
  expect(setters('pkgs')).toMatchObject([{ wins: false }, { wins: true, prefix: 'override' }]);
  expect(setters('pkgs', 0)).toMatchObject([{ raw: 'git', sourcePath: ['parameters', '~pkgs', 0] }]);
});

test('gives the references in a text with their values, and does not follow them as its origin', () => {
  expect(setters('url')[0].references).toEqual([
    { name: '_param:first', path: ['_param', 'first'], value: '10.0.0.1' },
    { name: 'nothing', path: ['nothing'], value: undefined },
  ]);
  expect(places(originChain(inventory, node, ['url']))).toEqual(['classes/role.yml:9']);
});

test('a path that no file sets has no origin', () => {
  for (const path of [['absent'], ['dns', 9], ['_reclass_', 'name', 'full']]) {
    expect(originChain(inventory, node, path)).toEqual([]);
  }
});

test('the class tree shows where each class is merged', () => {
  expect(classTree(inventory, node)).toMatchObject([
    {
      name: 'role',
      status: 'merged',
      children: [{ name: 'system', file: 'classes/system.yml', status: 'merged' }],
    },
    { name: 'system', status: 'repeated', listedAt: { file: 'nodes/n.yml', line: 3 } },
    { name: 'ghost', status: 'missing', file: undefined },
  ]);
});
