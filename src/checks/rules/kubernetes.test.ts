import { expect, it } from 'vitest';
import { createCluster } from '../../cluster/scaffold/create-cluster';
import { labModel } from '../../test-support/lab-model';
import { demo, exampleOf, pillar, plant, report } from '../../test-support/planted';

it('even-etcd-members', () => {
  expect(report('even-etcd-members')).toMatchInlineSnapshot();
  expect(report('even-etcd-members', createCluster({ name: 'demo', control: 5 }))).toBe('');
});

it('etcd-member-list', () => {
  expect(report('etcd-member-list')).toMatchInlineSnapshot();
  expect(report('etcd-member-list', exampleOf('even-etcd-members'))).toMatchInlineSnapshot();
  expect(report('etcd-member-list', createCluster({ name: 'demo', control: 1 }))).toBe('');
});

it('etcd-proxy-false', () => {
  expect(report('etcd-proxy-false')).toMatchInlineSnapshot();
  expect(report('etcd-proxy-false', pillar({ 'etcd:server:proxy': 'true' }))).toBe('');
});

it('network-engine-count', () => {
  expect(report('network-engine-count')).toMatchInlineSnapshot();
  expect(
    report('network-engine-count', pillar({ '_param:kubernetes_calico_enabled': 'false' })),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'network-engine-count',
      pillar({
        'kubernetes:pool:network:flannel:enabled': 'true',
        'kubernetes:pool:network:genie:enabled': 'true',
      }),
    ),
  ).toBe('');
});

it('engine-key-conflict', () => {
  expect(report('engine-key-conflict')).toMatchInlineSnapshot();
  expect(
    report('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'flannel' })),
  ).toMatchInlineSnapshot();
  expect(report('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'none' }))).toBe('');
});

it('flat-network-layout', () => {
  expect(report('flat-network-layout', labModel())).toMatchInlineSnapshot();
  expect(report('flat-network-layout', demo)).toBe('');
});

it('refused-kubelet-flag', () => {
  expect(report('refused-kubelet-flag')).toMatchInlineSnapshot();
  expect(
    report('refused-kubelet-flag', pillar({ '_param:kubernetes_version': 'v1.24.0' }, 'kubernetes/init.yml')),
  ).toMatchInlineSnapshot();
  expect(
    report('refused-kubelet-flag', pillar({ 'kubernetes:master:kubelet:daemon_opts:max-pods': 60 })),
  ).toBe('');
});

it('unsupported-version', () => {
  expect(report('unsupported-version')).toMatchInlineSnapshot();
  expect(report('unsupported-version', pillar({ '_param:kubernetes_version': 'v1.12.4' }))).toBe('');
});

it('ignored-kubelet-options', () => {
  expect(report('ignored-kubelet-options')).toMatchInlineSnapshot();
  expect(
    report(
      'ignored-kubelet-options',
      pillar({
        'kubernetes:pool:kubelet:daemon_opts:max-pods': 60,
        'kubernetes:master:kubelet:daemon_opts:max-pods': 60,
      }),
    ),
  ).toBe('');
});

it('control-plane-options', () => {
  expect(report('control-plane-options')).toMatchInlineSnapshot();
  expect(
    report('control-plane-options', pillar({ 'kubernetes:master:apiserver:daemon_opts:profiling': 'false' })),
  ).toBe('');
});

it('unset-switch', () => {
  expect(
    report(
      'unset-switch',
      new Map([...demo].map(([file, text]) => [file, text.replace(/^ +container: false\n/gim, '')])),
    ),
  ).toMatchInlineSnapshot();
  expect(report('unset-switch', demo)).toBe('');
});

it('opencontrail-version', () => {
  expect(
    report(
      'opencontrail-version',
      plant(exampleOf('opencontrail-version'), createCluster({ name: 'demo', engine: 'opencontrail3' })),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'opencontrail-version',
      plant(
        pillar({ 'kubernetes:master:network:opencontrail:version': 4 }),
        createCluster({ name: 'demo', engine: 'opencontrail4' }),
      ),
    ),
  ).toMatchInlineSnapshot();
  expect(report('opencontrail-version', createCluster({ name: 'demo', engine: 'opencontrail4' }))).toBe('');
});

it('pod-range-not-applied', () => {
  expect(report('pod-range-not-applied')).toMatchInlineSnapshot();
  expect(
    report(
      'pod-range-not-applied',
      `${exampleOf('pod-range-not-applied')}\n  _param:\n    kubernetes_calico_image: calico/node:v2.6.9`,
    ),
  ).toBe('');
});

it('placeholder-secret', () => {
  expect(report('placeholder-secret')).toMatchInlineSnapshot();
  expect(
    report('placeholder-secret', pillar({ '_param:kubernetes_admin_password': 'passworded-Kx81' })),
  ).toBe('');
});
