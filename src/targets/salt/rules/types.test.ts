import { expect, it } from 'vitest';
import { labModel } from '../../../test-support/lab-model';
import { found, mending, pillar, replaced, safelyMending } from '../../../test-support/planted';

it('text-for-boolean', () => {
  expect(found('text-for-boolean')).toEqual([
    {
      severity: 'warning',
      message:
        'kubernetes:master:unschedulable is the text "false", not a boolean, so the formula takes it as true.',
      at: ['planted.yml', "unschedulable: 'false'"],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Write false without quotes'),
    },
  ]);
  expect(found('refused-docker-option', pillar({ 'docker:host:options:iptables': '"no"' }))).toEqual([
    {
      severity: 'error',
      message: 'Docker’s iptables must be true or false, not the text "no". Docker will run no containers.',
      at: ['planted.yml', 'iptables: "no"'],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Write false without quotes'),
    },
  ]);
  expect(found('text-for-boolean', pillar({ 'kubernetes:master:unschedulable': 'no' }))).toEqual([]);
});

it('text-for-list', () => {
  expect(found('text-for-list')).toEqual([
    {
      severity: 'error',
      message:
        'docker:host:insecure_registries is the text "registry.lab", not a list, so the formula splits it into characters.',
      at: ['planted.yml', 'insecure_registries: registry.lab'],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Make it a list'),
    },
  ]);
  expect(found('text-for-list', pillar({ 'linux:network:resolv:search': 'a.lab b.lab' }))).toEqual([
    {
      severity: 'error',
      message:
        'linux:network:resolv:search is the text "a.lab b.lab", not a list, so the formula splits it into characters.',
      at: ['planted.yml', 'search: a.lab b.lab'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Make it a list'),
    },
  ]);
  expect(found('text-for-list', pillar({ 'docker:host:insecure_registries': '[registry.lab]' }))).toEqual([]);
});

it('moved-key', () => {
  expect(
    found(
      'moved-key',
      replaced(
        labModel(),
        'classes/cluster/lab/kubernetes/compute.yml',
        'engine: calico',
        'engine: calico\n        calico:\n          mtu: 1400',
      ),
    ),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'The model is laid out for formula 2017.09, which ignores kubernetes:pool:network:calico:mtu and reads kubernetes:pool:network:mtu.',
      at: ['classes/cluster/lab/kubernetes/compute.yml', 'mtu: 1400'],
      on: 'cmp01 cmp02 cmp03 ctl01 ctl02 ctl03 spare-example',
    },
  ]);
  expect(found('moved-key')).toEqual([
    {
      severity: 'warning',
      message:
        'The formula ignores kubernetes:pool:network:mtu, because it has moved to kubernetes:pool:network:calico:mtu.',
      at: ['planted.yml', 'mtu: 1440'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Move it to pool:network:calico:mtu'),
    },
  ]);
  expect(found('moved-key', pillar({ 'kubernetes:master:addons:helm:enabled': 'true' }))).toEqual([
    {
      severity: 'warning',
      message:
        'The formula ignores kubernetes:master:addons:helm:enabled, because it has moved to kubernetes:common:addons:helm:enabled.',
      at: ['planted.yml', 'enabled: true'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Move it to common:addons:helm:enabled'),
    },
  ]);
  expect(found('moved-key', pillar({ 'kubernetes:pool:network:calico:mtu': 1440 }))).toEqual([]);
});

it('ignored-key', () => {
  expect(found('ignored-key')).toEqual([
    {
      severity: 'warning',
      message: 'etcd:server:bind:port is 2379, but the formula never reads that key, so it has no effect.',
      at: ['planted.yml', 'port: 2379'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove port'),
    },
  ]);
  expect(
    found(
      'ignored-key',
      pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.0, netmask: 255.255.0.0, metric: 5 }' }),
    ),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'linux:network:interface:ens4:route:lab:metric is 5, but the formula never reads that key, so it has no effect.',
      at: ['planted.yml', 'lab: { address: 10.40.0.0, netmask: 255.255.0.0, metric: 5 }'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove metric'),
    },
  ]);
  expect(found('ignored-key', pillar({ 'etcd:server:bind:port': 4001 }))).toEqual([]);
});

it('unsafe-value', () => {
  expect(found('unsafe-value')).toEqual([
    {
      severity: 'error',
      message:
        'kubernetes:master:kubelet:daemon_opts:node-labels ("rack=\\"a\\"") holds ", which the formula does not escape, so it breaks out of DAEMON_ARGS.',
      at: ['planted.yml', 'node-labels: rack="a"'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('unsafe-value', pillar({ '_param:etcd_initial_token': 'top$(reboot)secret' }))).toEqual([
    {
      severity: 'error',
      message:
        'etcd:server:token (from etcd_initial_token) holds a character such as ", `, \\ or $, which the formula does not escape, so it breaks out of /etc/default/etcd.',
      at: ['planted.yml', 'etcd_initial_token: top$(reboot)secret'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'unsafe-value',
      pillar({
        'kubernetes:master:kubelet:daemon_opts:eviction-hard': 'memory.available<1Gi,nodefs.available<5%',
      }),
    ),
  ).toEqual([]);
});

it('docker-option-lost', () => {
  expect(found('docker-option-lost')).toEqual([
    {
      severity: 'error',
      message:
        'The Docker option mtu is the number 1450, which the formula drops from daemon.json, leaving a comma with which Docker does not start.',
      at: ['planted.yml', 'mtu: 1450'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove mtu'),
    },
  ]);
  expect(found('docker-option-lost', pillar({ 'docker:host:options:mtu': '"1450"' }))).toEqual([
    {
      severity: 'error',
      message:
        'The Docker option mtu is the text "1450", which the formula writes as a string where Docker wants a number, so Docker does not start.',
      at: ['planted.yml', 'mtu: "1450"'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('docker-option-lost', pillar({ 'docker:host:options:log-opts:max-file': 3 }))).toEqual([]);
});

it('package-version-misread', () => {
  expect(found('package-version-misread')).toEqual([
    {
      severity: 'error',
      message: 'The formula writes version 1.10 of jq without quotes, so Salt asks for 1.1.',
      at: ['planted.yml', "version: '1.10'"],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Put quotes inside the text'),
    },
  ]);
  const harmless =
    "{a: {version: '1.10'}, b: {version: '1.1', hold: true}, c: {version: 1.10.2, hold: true}}";
  expect(found('package-version-misread', pillar({ 'linux:system:package': harmless }))).toEqual([]);
});
