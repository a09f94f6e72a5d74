import { expect, it } from 'vitest';
import { checkProject } from '../checks/check-project';
import { openProject } from '../targets/all-targets';
import { entriesFrom, openEntries } from '../test-support/entries';
import { toPlain } from '../test-support/to-plain';

const inventory = {
  'inventory/classes/common.yml': 'parameters:\n  labels: {a: b}\n  token: "?{gkms:targets/${name}/token}"\n',
  'inventory/targets/prod/web.yml': 'classes: [common]\nparameters:\n  name: web\n  labels: null\n',
  'compiled/web/manifest.yml': 'kind: Pod\n',
};
const open = (more = {}) => openProject(openEntries(entriesFrom({ ...inventory, ...more })).model);

it('takes the targets for nodes, and lets null override a mapping', () => {
  const { parameters, faults } = open().resolve('web');
  expect(faults).toEqual([]);
  expect(toPlain(parameters)).toMatchObject({ labels: null, token: '?{gkms:targets/web/token}' });
  expect(checkProject(open())).toEqual([]);
});

it.each([
  [{ '.kapitan': 'global:\n  compose-target-name: true\n' }, 'prod.web'],
  [{ '.kapitan': 'compile:\n  compose-node-name: true\n' }, 'prod.web'],
  [{ 'inventory/reclass-config.yml': 'compose_node_name: true\n' }, 'prod.web'],
  [
    {
      '.kapitan': 'global: {compose-target-name: true}',
      'inventory/reclass-config.yml': 'compose_node_name: no',
    },
    'web',
  ],
  [{ 'inventory/nodes/db.yml': '' }, 'db'],
])('names the nodes as Kapitan does with %o', (more, name) => {
  expect(open(more).inventory.nodeNames).toEqual([name]);
});

it('gives the forms of a name that Kapitan’s reclass has, and plain reclass’s where nothing speaks of Kapitan', () => {
  const nameWith = (more) => toPlain(open(more).resolve('prod.web').parameters)._reclass_.name;
  expect(nameWith({ '.kapitan': 'global: {compose-target-name: true}' })).toEqual({
    full: 'prod.web',
    parts: ['prod', 'web'],
    path: 'prod/web',
    short: 'web',
  });
  const plain = { 'inventory/reclass-config.yml': '{nodes_uri: targets, compose_node_name: true}' };
  expect(nameWith(plain)).toEqual({ full: 'prod.web', short: 'prod' });
});
