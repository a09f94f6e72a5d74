import { expect, it } from 'vitest';
import { demo, found, mending, pillar } from '../../../test-support/planted';

it('etcd-proxy-false', () => {
  expect(found('etcd-proxy-false')).toEqual([
    {
      severity: 'error',
      message: 'etcd:server:proxy is false, which turns the proxy on, so this node is no etcd member.',
      at: ['planted.yml', 'proxy: false'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove proxy'),
    },
  ]);
  expect(found('etcd-proxy-false', pillar({ 'etcd:server:proxy': 'true' }))).toEqual([]);
});

it('refused-kubelet-flag', () => {
  expect(found('refused-kubelet-flag')).toEqual([
    {
      severity: 'error',
      message: 'kubelet 1.11 has no flag max-pod; did you mean max-pods? The node will not join.',
      at: ['planted.yml', 'max-pod: 60'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename max-pod to max-pods'),
    },
  ]);
  expect(
    found('refused-kubelet-flag', pillar({ '_param:kubernetes_version': 'v1.24.0' }, 'kubernetes/init.yml')),
  ).toEqual([
    {
      severity: 'error',
      message:
        'Kubelet 1.24.0 refuses the formula’s --allow-privileged, --node-labels, --network-plugin and --cni-bin-dir, so it does not start.',
      at: ['kubernetes/init.yml', 'kubernetes_version: v1.24.0'],
      on: 'cmp01 cmp02 ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('refused-kubelet-flag', pillar({ 'kubernetes:master:kubelet:daemon_opts:max-pods': 60 })),
  ).toEqual([]);
});

it('unsupported-version', () => {
  expect(found('unsupported-version')).toEqual([
    {
      severity: 'error',
      message:
        'With Kubernetes 1.13.0 the API server refuses the formula’s --etcd-quorum-read, so it does not start.',
      at: ['planted.yml', 'kubernetes_version: v1.13.0'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('unsupported-version', pillar({ '_param:kubernetes_version': 'v1.12.4' }))).toEqual([]);
});

it('ignored-kubelet-options', () => {
  expect(found('ignored-kubelet-options')).toEqual([
    {
      severity: 'warning',
      message:
        'Control nodes ignore kubernetes:pool:kubelet:daemon_opts, so their kubelet does not get --max-pods=60.',
      at: ['planted.yml', 'max-pods: 60'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Set max-pods under master too'),
    },
  ]);
  expect(
    found(
      'ignored-kubelet-options',
      pillar({
        'kubernetes:pool:kubelet:daemon_opts:max-pods': 60,
        'kubernetes:master:kubelet:daemon_opts:max-pods': 60,
      }),
    ),
  ).toEqual([]);
});

it('control-plane-options', () => {
  expect(found('control-plane-options')).toEqual([
    {
      severity: 'error',
      message:
        'kubernetes:master:scheduler:daemon_opts sets profiling, and with any flag there Salt cannot compile the control node.',
      at: ['planted.yml', 'daemon_opts:'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove daemon_opts'),
    },
  ]);
  expect(
    found('control-plane-options', pillar({ 'kubernetes:master:apiserver:daemon_opts:profiling': 'false' })),
  ).toEqual([]);
});

it('unset-switch', () => {
  expect(
    found(
      'unset-switch',
      new Map([...demo].map(([file, text]) => [file, text.replace(/^ +container: false\n/gim, '')])),
    ),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'kubernetes:pool:container is not set, which the formula takes as true, so kube-proxy runs as a static pod instead of a service.',
      at: ['kubernetes/common.yml', 'pool:'],
      on: 'cmp01 cmp02 ctl01 ctl02 ctl03',
    },
    {
      severity: 'warning',
      message:
        'kubernetes:master:container is not set, which the formula takes as true, so the API server, scheduler and controller manager run as static pods instead of services.',
      at: ['kubernetes/control.yml', 'master:'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('unset-switch', demo)).toEqual([]);
});
