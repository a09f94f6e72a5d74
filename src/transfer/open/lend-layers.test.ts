import { expect, it } from 'vitest';
import { modelOf } from '../../project/model';
import { entriesFrom, link } from '../../test-support/entries';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { holdsOnlyLayers, lendLayers } from './lend-layers';

const model = modelOf(
  new Map([
    ['classes/cluster/lab/init.yml', 'classes:\n- system.linux.system.single\n- service.etcd.server\n'],
  ]),
);
const system = {
  'linux/system/single.yml': 'classes:\n  - system.linux.system.repo\n  - service.linux.system\n',
  'linux/system/repo.yml': '',
  'docker/host.yml': '',
  '.travis.yml': '',
  'README.rst': '',
};
const systemFiles = ['docker/host.yml', 'linux/system/repo.yml', 'linux/system/single.yml'].map(
  (path) => `classes/system/${path}`,
);
const formula = (name) => ({
  'metadata.yml': `name: "${name}"\n`,
  'metadata/service/server.yml': name,
  'tests/pillar/a.yml': '',
});
const lent = (entries, to = model) => [...lendLayers(to, entries).layers.keys()].sort();

it.each(['', 'reclass-system-salt-model-master/', 'system/', 'classes/system/', 'site/classes/system/'])(
  'takes the system layer from under "%s"',
  (prefix) => {
    expect(lent(entriesFrom(system, prefix))).toEqual(systemFiles);
  },
);

it('names a formula as its metadata.yml does, or else by its folder', () => {
  expect(lent(entriesFrom(formula('etcd')))).toEqual(['classes/service/etcd/server.yml']);
  const several = new Map([
    ...entriesFrom(formula('etcd'), 'all/x/'),
    ...entriesFrom({ 'metadata/service/init.yml': '' }, 'all/salt-formula-ntp-master/'),
  ]);
  expect(lent(several)).toEqual(['classes/service/etcd/server.yml', 'classes/service/ntp/init.yml']);
});

it.each(['', 'service/', 'reclass/service/', 'my-services/'])(
  'takes installed service classes from under "%s"',
  (prefix) => {
    expect(lent(entriesFrom({ 'etcd/server.yml': '' }, prefix))).toEqual(['classes/service/etcd/server.yml']);
  },
);

it('takes both layers of another model, through its links, and none of its clusters', () => {
  const other = entriesFrom({
    'classes/system/a.yml': '',
    'classes/cluster/x/init.yml': '',
    'classes/service/ntp': link('../../ntp'),
    'ntp/init.yml': '',
  });
  expect(lent(other)).toEqual(['classes/service/ntp/init.yml', 'classes/system/a.yml']);
});

it('adds formulas one by one, and replaces one that is lent again', () => {
  const layers = new Map([
    ['classes/service/etcd/old.yml', ''],
    ['classes/service/ntp/init.yml', ''],
  ]);
  expect(lent(entriesFrom(formula('etcd')), { ...model, layers })).toEqual([
    'classes/service/etcd/server.yml',
    'classes/service/ntp/init.yml',
  ]);
});

it('never mixes lent classes into a layer that the model has', () => {
  const whole = modelOf(new Map([...model.files, ['classes/system/own.yml', '']]));
  expect(() => lent(entriesFrom(system), whole)).toThrow('already has its own');
});

it.each([
  [
    true,
    {
      'sys/linux/init.yml': 'classes:\n- system.linux.kubernetes\n- service.linux',
      'sys/linux/kubernetes.yml': '',
    },
  ],
  [true, { 'a/nodes/b.yml': '', 'c.yml': 'classes:\n- system.a.nodes.b' }],
  [true, { 'classes/system/a.yml': '' }],
  [true, { 'salt-formula-etcd/metadata/service/server.yml': '' }],
  [false, { 'classes/system/a.yml': '', 'nodes/a.yml': '' }],
  [false, { 'classes/system/a.yml': '', 'classes/cluster/lab/init.yml': '' }],
  [false, { 'nodes/a.yml': 'classes:\n- system.a' }],
  [
    false,
    { 'init.yml': '', 'kubernetes/control.yml': 'classes:\n- system.kubernetes.control\n- system.etcd' },
  ],
])('holds only layers: %s, for %j', (expected, files) => {
  expect(holdsOnlyLayers(entriesFrom(files))).toBe(expected);
});

it('refuses what holds no layer', () => {
  expect(() => lent(entriesFrom({ 'compose/web.yml': '' }))).toThrow('no system or service classes here');
  expect(() => lent(entriesFrom({ 'classes/cluster/x/init.yml': '' }))).toThrow(
    'no system or service classes here',
  );
});

it('tells the layers apart by the classes that the model names', () => {
  expect(lent(entriesFrom({ 'checkout/linux/system/single.yml': '' }))).toEqual([
    'classes/system/linux/system/single.yml',
  ]);
});

it.runIf(sharedPath('models/upstream-base')).each(['system', 'service'])(
  'places the real %s layer under any name',
  (layer) => {
    const files = readFolder(sharedPath(`models/upstream-base/classes/${layer}`));
    expect(holdsOnlyLayers(entriesFrom(Object.fromEntries(files), 'download/'))).toBe(true);
    const real = readFolder(sharedPath('models/k8s-ha-contrail'));
    const expected = [...files.keys()]
      .filter((path) => path.endsWith('.yml'))
      .map((path) => `classes/${layer}/${path}`);
    const other = new Map(
      [...real].filter(([path]) => path.startsWith('classes/') && !path.startsWith(`classes/${layer}/`)),
    );
    expect(lent(entriesFrom(Object.fromEntries(files), 'download/'), modelOf(other))).toEqual(
      expected.sort(),
    );
  },
);
