import { expect, it } from 'vitest';
import { exampleOf, found, mending, plant } from '../../../test-support/planted';
import { createCluster } from '../../create-cluster';

const cluster = createCluster({ name: 'demo', target: 'kubeadm' });
const foundIn = (id: string, yaml: string = exampleOf(id)) => found(id, plant(yaml, cluster));
const kubelet = (yaml: string): string => `parameters:\n  kubeadm:\n    kubelet:\n      ${yaml}`;

it('unknown-field', () => {
  expect(foundIn('unknown-field')).toEqual([
    {
      severity: 'warning',
      message: 'kubelet 1.37 ignores the unknown field maxPod; did you mean maxPods?',
      at: ['planted.yml', 'maxPod: 250'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename maxPod to maxPods'),
    },
  ]);
});

it('refused-value', () => {
  expect(foundIn('refused-value')).toMatchObject([{ severity: 'error', at: ['planted.yml', 'memory: 1GB'] }]);
  expect(foundIn('refused-value', kubelet('kubeReserved: {cpu: 1}'))).toMatchObject([
    { fix: mending('Write 1 in quotes') },
  ]);
  expect(foundIn('refused-value', kubelet('maxPods: "50"'))).toMatchObject([
    { fix: mending('Write 50 without quotes') },
  ]);
});

it('conflicting-fields', () => {
  expect(foundIn('conflicting-fields')).toMatchObject([
    { severity: 'error', at: ['planted.yml', 'imageGCHighThresholdPercent: 70'] },
  ]);
});

it('feature-gate', () => {
  expect(foundIn('feature-gate')).toMatchObject([
    { severity: 'error', at: ['planted.yml', 'DynamicKubeletConfig: true'] },
  ]);
});

it('refused-flag', () => {
  expect(foundIn('refused-flag')).toMatchObject([
    { severity: 'error', fix: mending('Rename audit-log-max-age to audit-log-maxage') },
  ]);
});

it('bad-label-or-taint', () => {
  expect(foundIn('bad-label-or-taint')).toMatchObject([
    { severity: 'error', at: ['planted.yml', '- gpu=yes'] },
  ]);
});

it('leaves upstream’s types to these rules', () => {
  expect(foundIn('wrong-type', kubelet('maxPods: 100.0'))).toEqual([]);
  expect(foundIn('invalid-value', kubelet('port: 0'))).toEqual([]);
});

it('judges a kubelet’s flag as its field, over the configuration', () => {
  const withFlags = (flags: string, config = '{}'): string =>
    `parameters:\n  kubeadm:\n    kubelet: ${config}\n    node:\n      kubeletExtraArgs: ${flags}`;
  expect(foundIn('refused-flag', withFlags('{max-pods: -5}'))).toHaveLength(1);
  const high = '{image-gc-high-threshold: 70}';
  expect(foundIn('conflicting-fields', withFlags(high))).toHaveLength(1);
  expect(foundIn('conflicting-fields', withFlags(high, '{imageGCLowThresholdPercent: 60}'))).toEqual([]);
});

it('knows the flags of kubeadm’s own etcd', () => {
  const etcd = (local: string): string =>
    `parameters:\n  kubeadm:\n    cluster:\n      etcd:\n        local: ${local}`;
  expect(
    foundIn('refused-flag', etcd('{extraArgs: {quota-backend-byte: 1, heartbeat-interval: 1s}}')),
  ).toHaveLength(2);
  expect(foundIn('refused-flag', etcd('{imageTag: 3.5.24-0, extraArgs: {enable-v2: true}}'))).toEqual([]);
});

it('judges Docker’s options beside our own', () => {
  const docker = (options: string): string =>
    `parameters:\n  kubeadm:\n    runtime:\n      name: docker\n      docker: ${options}`;
  expect(foundIn('refused-docker-option', docker('{bip: 10.9.0.1/24}'))).toMatchObject([
    { message: expect.stringContaining('beside bridge (none)') },
  ]);
  expect(foundIn('refused-docker-option', docker('{log-driver: journald}'))).toEqual([]);
});
