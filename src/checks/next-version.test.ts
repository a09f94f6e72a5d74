import { expect, test } from 'vitest';
import { applyChange } from '../edit/apply-change';
import { modelOf } from '../project/model';
import { openProject, targetOf } from '../targets/all-targets';
import { createCluster } from '../targets/create-cluster';
import { findingsAtVersion, moveToVersion } from './next-version';

const settings = 'classes/cluster/demo/kubernetes/init.yml';

/** A cluster with lines added under one of kubeadm's keys. */
function clusterWith(kubernetesVersion: string, key = 'kubelet', ...lines: string[]) {
  const files = createCluster({ name: 'demo', target: 'kubeadm', control: 1, compute: 1, kubernetesVersion });
  const plain = files.get(settings) ?? '';
  const text = plain.replace(
    `    ${key}:\n`,
    (start) => start + lines.map((line) => `      ${line}\n`).join(''),
  );
  return { plain, text, project: openProject(modelOf(new Map(files).set(settings, text))) };
}

function moved(project, version: string) {
  const outcome = applyChange(project, moveToVersion, { version });
  if (!outcome.ok) throw new Error(outcome.message);
  return { text: new Map(outcome.edits).get(settings), notes: outcome.notes.map(({ message }) => message) };
}

test.each([
  ['1.35.2', ['1.36.4', '1.35.8']],
  ['1.36.10', ['1.37.4']],
  ['1.37.4', []],
])('from %s, one upgrade reaches %j', (current, next) => {
  const { project } = clusterWith(current);
  expect(targetOf(project).operations?.versions(project)).toEqual({ current, next });
});

test('lists what the version drops, and not the mistakes that were there before', () => {
  const { project } = clusterWith(
    '1.35.8',
    'kubelet',
    'featureGates: {HonorPVReclaimPolicy: true, Nonesuch: true}',
  );
  const steps = findingsAtVersion(project, { version: '1.36.4' });
  let step = steps.next();
  while (!step.done) step = steps.next();
  expect(step.value).toMatchObject([{ file: settings, fixLabel: 'Remove HonorPVReclaimPolicy' }]);
});

test.each([
  ['1.35.8', '1.36.4', 'kubelet', 'featureGates: {HonorPVReclaimPolicy: true, ImageVolume: false}'],
  ['1.35.8', '1.36.4', 'cluster', 'featureGates: {ControlPlaneKubeletLocalMode: true}'],
  ['1.35.8', '1.36.4', 'cluster', 'scheduler: {extraArgs: {feature-gates: HonorPVReclaimPolicy=true}}'],
  ['1.33.13', '1.34.3', 'node', 'kubeletExtraArgs: {register-schedulable: true}'],
])('from %s to %s, the move removes %s %s', (from, version, key, line) => {
  const { project, plain } = clusterWith(from, key, line);
  expect(moved(project, version)).toEqual({ text: plain.replace(from, version), notes: [] });
});

test('keeps the other gates of a flag', () => {
  const flag = (gates: string): string => `apiServer: {extraArgs: {feature-gates: "${gates}"}}`;
  const { project } = clusterWith(
    '1.35.8',
    'cluster',
    flag('HonorPVReclaimPolicy=true,AllBeta=true,ImageVolume=false'),
  );
  expect(moved(project, '1.36.4').text).toContain(flag('AllBeta=true'));
});

test('says what it cannot mend', () => {
  const { project, text } = clusterWith('1.35.8', 'kubelet', "showHiddenMetricsForVersion: '1.34'");
  expect(moved(project, '1.36.4')).toEqual({
    text: text.replace('v1.35.8', 'v1.36.4'),
    notes: [expect.stringContaining('showHiddenMetricsForVersion')],
  });
});
