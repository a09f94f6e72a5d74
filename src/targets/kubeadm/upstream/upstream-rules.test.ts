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
