import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { projectOf } from '../../../test-support/changed-model';
import { kubeadmCluster } from '../../../test-support/clusters';
import { exampleOf, found, mending, pillar, plant, replaced } from '../../../test-support/planted';

const cluster = kubeadmCluster();
const settings = 'classes/cluster/demo/kubernetes/init.yml';
const foundIn = (id, yaml = exampleOf(id)) => found(id, plant(yaml, cluster));
const errorsIn = (files) =>
  checkProject(projectOf(files))
    .flatMap(({ severity, message }) => (severity === 'error' ? message : []))
    .join('\n');

it('two-default-routes', () => {
  expect(foundIn('two-default-routes')).toMatchObject([
    { severity: 'error', at: ['planted.yml', 'gateway: 10.20.0.1'] },
  ]);
  expect(
    foundIn('two-default-routes', pillar({ 'nic:ens4:gateway': '10.20.0.1', 'nic:ens4:metric': 200 })),
  ).toEqual([]);
  const route = { address: '0.0.0.0', netmask: '0.0.0.0', gateway: '10.20.0.1' };
  expect(foundIn('two-default-routes', pillar({ 'nic:ens4:route:all': JSON.stringify(route) }))).toHaveLength(
    1,
  );
});

it('ignored-bond-option', () => {
  expect(foundIn('ignored-bond-option')).toMatchObject([
    { severity: 'warning', at: ['planted.yml', 'lacp_rate: quick'] },
  ]);
});

it('node-without-role', () => {
  const files = replaced(
    cluster,
    'nodes/cmp01.demo.local.yml',
    'cluster.demo.kubernetes.compute',
    'cluster.demo',
  );
  expect(found('node-without-role', files)).toMatchObject([{ on: 'cmp01' }]);
});

it('bad-endpoint', () => {
  expect(foundIn('bad-endpoint')).toMatchObject([{ at: ['planted.yml', 'address: api.example.org'] }]);
  const named = { 'kubeadm:endpoint:address': 'api.example.org' };
  expect(foundIn('bad-endpoint', pillar({ ...named, 'kubeadm:endpoint:balancer': 'external' }))).toEqual([]);
  expect(foundIn('bad-endpoint', pillar({ 'kubeadm:endpoint:~members': '{}' }))).not.toEqual([]);
});

it('incomplete-login', () => {
  expect(foundIn('incomplete-login')).toMatchObject([
    { severity: 'error', at: ['planted.yml', 'username: pull'] },
  ]);
  const whole = '{example.org: {username: pull, passwordVariable: pull_password}}';
  expect(foundIn('incomplete-login', pillar({ 'kubeadm:runtime:registries': whole }))).toEqual([]);
});

it('unsafe-setting', () => {
  expect(foundIn('unsafe-setting')).toMatchObject([
    { severity: 'warning', fix: mending('Remove readOnlyPort') },
  ]);
  expect(foundIn('unsafe-setting', pillar({ 'kubeadm:kubelet:readOnlyPort': 0 }))).toEqual([]);
  const plugins = 'kubeadm:cluster:apiServer:extraArgs:enable-admission-plugins';
  expect(foundIn('unsafe-setting', pillar({ [plugins]: 'AlwaysPullImages' }))).toHaveLength(1);
  expect(foundIn('unsafe-setting', pillar({ [plugins]: 'NodeRestriction,AlwaysPullImages' }))).toEqual([]);
});

describe('an error names', () => {
  it.each([
    ['a virtual address off the network', '10.20.0.10', '10.21.0.10', /10\.21\.0\.10 is outside/],
    ['a pod range too small', '10.128.0.0/16', '10.128.0.0/24', /10\.128\.0\.0\/24/],
    ['a control node that is no member', '        ctl02: 10.20.0.12\n', '', /ctl02/],
    ['a member under another name', 'ctl01: 10', 'first: 10', /first.*ctl01/],
    ['a member that is no node', '10.20.0.13', '10.20.0.99', /10\.20\.0\.99/],
  ])('%s', (_, old, text, message) =>
    expect(errorsIn(replaced(cluster, settings, old, text))).toMatch(message),
  );

  it.each([
    ['kubeadm:runtime:containerd:oom_score', 'low', /oom_score .* a whole number/],
    [
      'kubeadm:runtime:containerd:disabled_plugins',
      '[io.containerd.grpc.v1.cri]',
      /what the kubelet talks to/,
    ],
    ['kubeadm:runtime:dataFolder', 'data', /a full path/],
    ['kubeadm:runtime:registries', '{docker.io: {mirrors: [mirror.example.org]}}', /a URL such as/],
    ['kubeadm:machine:admins:alice', "['-----BEGIN OPENSSH PRIVATE KEY-----']", /a public SSH key/],
    ['kubeadm:kubelet:mergeDefaultEvictionSettings', 'null', /the cluster’s value would still apply/],
    ['nic:ens4:netmask', 'null', /netmask/],
  ])('%s: %s', (key, value, message) =>
    expect(errorsIn(plant(pillar({ [key]: value }), cluster))).toMatch(message),
  );

  it('each node’s own mistake in an interface that they all have', () => {
    const files = [
      pillar({ 'nic:ens4:mtu': 'jumbo' }, 'nodes/cmp01.demo.local.yml'),
      pillar(
        { 'nic:ens4:route:a': '{address: 10.40.0.0, netmask: 255.255.0.0, metric: -1}' },
        'nodes/cmp02.demo.local.yml',
      ),
    ].reduce((model, yaml) => plant(yaml, model), cluster);
    expect(errorsIn(files)).toMatch(/jumbo[^]*metric/);
  });
});
