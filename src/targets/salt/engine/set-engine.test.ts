import { describe, expect, test } from 'vitest';
import { addNodes } from '../../../edit/nodes/add-nodes';
import { changed, outcomeOf, pillarOf, withFields } from '../../../test-support/changed-model';
import { saltCluster, saltEngines } from '../../../test-support/clusters';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { labModel } from '../../../test-support/lab-model';
import { editYaml } from '../../../yaml/edit';
import { fromPlain } from '../../../yaml/plain';
import { layoutNames } from '../../cluster-options';
import { engineForm } from './engine-form';
import { setEngine } from './set-engine';

const folder = 'classes/cluster/demo/';
const interfaces = ['parameters', 'linux', 'network', 'interface'];

function withoutSecrets(files) {
  return new Map(
    [...files].map(([path, text]) => [path, text.replace(/(password|token): \w{32}/g, '$1: x')]),
  );
}

function edited(files, file, set, value) {
  return new Map(files).set(
    folder + file,
    editYaml(files.get(folder + file) ?? '', [{ set, value: fromPlain(value) }]),
  );
}

describe.each(layoutNames)('on %s', (layout) => {
  const compute = layout === 'single-nic' ? 0 : 1;
  // Only vhost0 depends on the layout, so one layout is enough for every pair.
  const tried = layout === 'two-nic' ? saltEngines : ['calico', 'opencontrail3'];
  const fresh = Object.fromEntries(
    tried.map((engine) => [
      engine,
      saltCluster({ engine, layout, compute, control: 1, podRange: '10.64.0.0/15' }),
    ]),
  );

  test.each(tried)('switching from %s gives the very files of a new cluster', (from) => {
    for (const engine of tried) {
      expect(withoutSecrets(changed(fresh[from], setEngine, { engine }))).toEqual(
        withoutSecrets(fresh[engine]),
      );
    }
  });
});

test('settings of the old engine go, wherever they were made', () => {
  let files = withFields(saltCluster(), engineForm, { 'calico-mtu': '1440', 'calico-policy': true });
  files = edited(
    files,
    'kubernetes/compute.yml',
    ['parameters', 'kubernetes', 'pool', 'network', 'calico', 'as'],
    65001,
  );
  files = changed(files, setEngine, { engine: 'flannel' });
  expect([...files].filter(([path, text]) => path.startsWith(folder) && /calico/i.test(path + text))).toEqual(
    [],
  );
});

test('routes and a group’s other NIC move to vhost0 and back', () => {
  const route = { storage: { address: '10.9.0.0', netmask: '255.255.0.0', gateway: '10.20.0.1' } };
  const nic = {
    enabled: true,
    type: 'eth',
    proto: 'static',
    address: '${_param:single_address}',
    netmask: '255.255.255.0',
  };
  let files = changed(saltCluster(), addNodes, {
    role: 'compute',
    nodes: [{ hostname: 'big01', group: 'big' }],
  });
  files = edited(files, 'kubernetes/compute.yml', [...interfaces, 'ens4', 'route'], route);
  files = edited(files, 'kubernetes/groups/big.yml', ['parameters', 'linux', 'network', '~interface'], {
    eth7: nic,
  });

  const contrail = changed(files, setEngine, { engine: 'opencontrail4' });
  const [plain, big, control] = ['cmp01', 'big01', 'ctl01'].map((host) => pillarOf(contrail, host));
  expect(plain.linux.network.interface.ens4).toEqual({ enabled: true, type: 'eth', proto: 'manual' });
  expect(plain.linux.network.interface.vhost0).toMatchObject({
    address: '10.20.0.21',
    route,
    use_interfaces: ['ens4'],
  });
  expect(big.linux.network.interface.vhost0.use_interfaces).toEqual(['eth7']);
  expect([plain, big].map(({ opencontrail }) => opencontrail.compute.interface.dev)).toEqual([
    'ens4',
    'eth7',
  ]);
  expect(control.keepalived.cluster.instance.kube_apiserver_vip.interface).toBe('vhost0');

  const back = changed(contrail, setEngine, { engine: 'calico' });
  for (const host of ['cmp01', 'big01', 'ctl01']) expect(pillarOf(back, host)).toEqual(pillarOf(files, host));
});

test('an interface given by reference moves to vhost0 and back', () => {
  const nic = pillarOf(saltCluster(), 'cmp01').linux.network.interface.ens4;
  let files = edited(saltCluster(), 'infra/init.yml', ['parameters', '_param', 'nic'], {
    ...nic,
    address: '${_param:single_address}',
  });
  files = edited(files, 'kubernetes/compute.yml', [...interfaces, 'ens4'], '${_param:nic}');
  const contrail = changed(files, setEngine, { engine: 'opencontrail3' });
  expect(pillarOf(contrail, 'cmp02').linux.network.interface.vhost0.address).toBe('10.20.0.22');
  expect(pillarOf(changed(contrail, setEngine, { engine: 'calico' }), 'cmp02')).toEqual(
    pillarOf(files, 'cmp02'),
  );
});

describe('an unsafe switch is refused at its cause', () => {
  function expectRefusal(files, engine, message, line) {
    const outcome = outcomeOf(files, setEngine, { engine });
    expect(outcome).toMatchObject({ ok: false, message: expect.stringMatching(message) });
    expect(files.get(outcome.place.file).split('\n')[outcome.place.line - 1]).toMatch(line);
  }

  test('the flat layout', () => expectRefusal(labModel(), 'flannel', /Migrate/, /engine: calico/));

  test('a parameter of the old engine that something else uses', () => {
    const path = ['parameters', '_param', 'pods'];
    const files = edited(saltCluster(), 'infra/init.yml', path, '${_param:calico_private_network}');
    expectRefusal(files, 'flannel', /calico_private_network/, /pods:/);
  });

  test('a vRouter that a shared class brings', () => {
    const files = saltCluster({ engine: 'opencontrail3' });
    const classes = ['system.opencontrail.compute.cluster', 'cluster.demo.kubernetes.common'];
    expectRefusal(
      edited(files, 'kubernetes/compute.yml', ['classes'], classes),
      'calico',
      /vRouter/,
      /^classes:/,
    );
  });

  test('an engine that a shared layer turns on', () => {
    const file = 'classes/system/kubernetes/pool/cluster.yml';
    const files = saltCluster();
    const text = files.get(file).replace('${_param:kubernetes_calico_enabled}', 'true');
    expectRefusal(new Map(files).set(file, text), 'flannel', /outside the cluster/, /enabled: true/);
  });
});

const designer = sharedPath('models/designer-calico-bonded');

test.runIf(designer)('a real model in the nested layout switches', () => {
  const { kubernetes, etcd } = pillarOf(
    changed(readFolder(designer), setEngine, { engine: 'flannel' }),
    'ctl01',
  );
  expect(kubernetes.master.network.flannel).toMatchObject({
    enabled: true,
    private_ip_range: '192.168.0.0/16',
  });
  expect(kubernetes.pool.network.calico.enabled).toBeFalsy();
  expect(etcd.server.setup).toBeUndefined();
});
