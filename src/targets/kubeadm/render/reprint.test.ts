import { expect, it } from 'vitest';
import { parseYaml } from '../../../yaml/parse';
import { renderKubeletFiles } from './kubelet-config';
import { Reading } from './reading';

function preview(cluster: string, node = cluster, version = '1.34.3'): string {
  const reading = (kubelet: string): Reading =>
    new Reading(
      parseYaml(`kubeadm: {cluster: {kubernetesVersion: v${version}}, kubelet: ${kubelet}}`).value ?? null,
    );
  return renderKubeletFiles(reading(node), reading(cluster))[0]?.text ?? '';
}

it('prints the cluster’s settings as Go does', () => {
  const text = preview('{syncFrequency: 90s, maxPods: 50.0, reservedMemory: [{limits: {memory: 1024Mi}}]}');
  expect(text).toContain('\nsyncFrequency: 1m30s\n');
  expect(text).toContain('\nmaxPods: 50\n');
  expect(text).toContain('\nreservedMemory:\n- limits:\n    memory: 1Gi\n  numaNode: 0\n');
});

it('drops unknown fields and the zeros that Go leaves out, but not a zero that means something', () => {
  const text = preview(
    '{maxPod: 5, readOnlyPort: 0, evictionHard: {}, registryPullQPS: 0, cgroupDriver: ""}',
  );
  expect(text).not.toMatch(/maxPod|readOnlyPort|evictionHard/);
  expect(text).toContain('\nregistryPullQPS: 0\n');
  expect(text).toContain('\ncgroupDriver: systemd\n');
});

it('keeps a node’s own settings as they are written, since they are a patch', () => {
  expect(preview('{}', '{syncFrequency: 90s, maxPod: 5}')).toMatch(/\nmaxPod: 5\n[^]*\nsyncFrequency: 90s\n/);
});

it('names the runtime’s socket from 1.34', () => {
  expect(preview('{}', '{}', '1.33.4')).toContain('\ncontainerRuntimeEndpoint: ""\n');
  expect(preview('{}')).toContain('\ncontainerRuntimeEndpoint: unix://');
});
