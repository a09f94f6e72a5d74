import { expect, it } from 'vitest';
import { pillar, report } from '../../test-support/planted';

it('text-for-boolean', () => {
  expect(report('text-for-boolean')).toMatchInlineSnapshot();
  expect(
    report('text-for-boolean', pillar({ 'docker:host:options:iptables': '"no"' })),
  ).toMatchInlineSnapshot();
  expect(report('text-for-boolean', pillar({ 'kubernetes:master:unschedulable': 'no' }))).toBe('');
});

it('text-for-list', () => {
  expect(report('text-for-list')).toMatchInlineSnapshot();
  expect(
    report('text-for-list', pillar({ 'linux:network:resolv:search': 'a.lab b.lab' })),
  ).toMatchInlineSnapshot();
  expect(report('text-for-list', pillar({ 'docker:host:insecure_registries': '[registry.lab]' }))).toBe('');
});

it('wrong-type', () => {
  expect(report('wrong-type')).toMatchInlineSnapshot();
  expect(report('wrong-type', pillar({ 'docker:host:options:log-driver': 'off' }))).toMatchInlineSnapshot();
  expect(report('wrong-type', pillar({ 'nic:ens4:mtu': '"9000"' }))).toBe('');
});

it('read-as-number', () => {
  expect(report('read-as-number')).toMatchInlineSnapshot();
  expect(
    report('read-as-number', pillar({ '_param:chart_version': '1.10', '_param:file_mode': '0644' })),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'read-as-number',
      pillar({ '_param:chart_version': '"1.10"', '_param:ratio': '1.50', '_param:size': '4.0' }),
    ),
  ).toBe('');
});

it('unknown-key', () => {
  expect(report('unknown-key')).toMatchInlineSnapshot();
  expect(
    report('unknown-key', pillar({ 'docker:host:options:storage_driver': 'overlay2' })),
  ).toMatchInlineSnapshot();
  expect(
    report('unknown-key', pillar({ 'kubernetes:master:fail_on_swap': 'false' })),
  ).toMatchInlineSnapshot();
  expect(report('unknown-key', pillar({ 'kubernets:pool:verbosity': 4 }))).toMatchInlineSnapshot();
  expect(
    report(
      'unknown-key',
      pillar({
        'nginx:server:enabeld': 'true',
        'docker:host:options:allow-nondistributable-artifacts': '[a.lab]',
      }),
    ),
  ).toBe('');
});

it('moved-key', () => {
  expect(report('moved-key')).toMatchInlineSnapshot();
  expect(
    report('moved-key', pillar({ 'kubernetes:master:addons:helm:enabled': 'true' })),
  ).toMatchInlineSnapshot();
  expect(report('moved-key', pillar({ 'kubernetes:pool:network:calico:mtu': 1440 }))).toBe('');
});

it('ignored-key', () => {
  expect(report('ignored-key')).toMatchInlineSnapshot();
  expect(
    report(
      'ignored-key',
      pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.0, netmask: 255.255.0.0, metric: 5 }' }),
    ),
  ).toMatchInlineSnapshot();
  expect(report('ignored-key', pillar({ 'etcd:server:bind:port': 4001 }))).toBe('');
});

it('invalid-value', () => {
  expect(report('invalid-value')).toMatchInlineSnapshot();
  expect(report('invalid-value', pillar({ 'nic:ens4:mtu': 90000 }))).toMatchInlineSnapshot();
  expect(report('invalid-value', pillar({ 'nic:ens4:hwaddr': '"52:54:00:12:34:56"' }))).toBe('');
});

it('duration-without-unit', () => {
  expect(report('duration-without-unit')).toMatchInlineSnapshot();
  expect(report('duration-without-unit', pillar({ 'kubernetes:pool:kubelet:frequency': '1m30s' }))).toBe('');
});

it('cannot-render', () => {
  expect(report('cannot-render')).toMatchInlineSnapshot();
  expect(report('cannot-render', pillar({ 'nic:ens5': '{ enabled: true, type: eth, proto: dhcp }' }))).toBe(
    '',
  );
});

it('unsafe-value', () => {
  expect(report('unsafe-value')).toMatchInlineSnapshot();
  expect(
    report('unsafe-value', pillar({ '_param:etcd_initial_token': 'top$(reboot)secret' })),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'unsafe-value',
      pillar({
        'kubernetes:master:kubelet:daemon_opts:eviction-hard': 'memory.available<1Gi,nodefs.available<5%',
      }),
    ),
  ).toBe('');
});

it('docker-option-lost', () => {
  expect(report('docker-option-lost')).toMatchInlineSnapshot();
  expect(
    report('docker-option-lost', pillar({ 'docker:host:options:mtu': '"1450"' })),
  ).toMatchInlineSnapshot();
  expect(report('docker-option-lost', pillar({ 'docker:host:options:log-opts:max-file': 3 }))).toBe('');
});
