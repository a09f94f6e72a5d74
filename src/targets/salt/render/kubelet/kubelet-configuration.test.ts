import { expect, test } from 'vitest';
import { toPlain } from '../../../../test-support/to-plain';
import { parseYaml } from '../../../../yaml/parse';
import { pillarLike } from '../test-support/pillars';
import { kubeletConfiguration } from './kubelet-configuration';

function convert(version, role, extra = {}) {
  const pillar = pillarLike(role === 'master' ? 'control-calico' : 'compute-calico', {
    [`kubernetes:${role}:kubelet:daemon_opts`]: extra,
  });
  const { previews, refused } = kubeletConfiguration(pillar, {}, version);
  return {
    config: toPlain(parseYaml(previews[0].text).value),
    flags: previews[1].text.match(/^--\S+/gm),
    refused: refused.map(({ flag }) => flag.name),
  };
}

test.each([
  ['1.11', []],
  ['1.17', ['allow-privileged', 'node-labels']],
  ['1.24', ['allow-privileged', 'node-labels', 'network-plugin', 'cni-bin-dir']],
])('kubelet %s refuses %j of the formula’s flags', (version, refused) => {
  expect(convert(version, 'pool').refused).toEqual(refused);
});

test('moves what it can into the file, with each field’s type', () => {
  const { config, flags } = convert('1.34', 'pool', {
    'max-pods': 50,
    'eviction-hard': 'memory.available<100Mi',
    'kube-reserved': 'cpu=1',
    'cluster-dns': '10.254.0.11',
    'anonymous-auth': false,
    'node-labels': 'rack=4,node-role.kubernetes.io/x=true',
  });
  expect(config).toEqual({
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    staticPodPath: '/etc/kubernetes/manifests',
    address: '10.0.0.21',
    clusterDNS: ['10.254.0.10', '10.254.0.11'],
    clusterDomain: 'cluster.local',
    failSwapOn: true,
    fileCheckFrequency: '5s',
    maxPods: 50,
    evictionHard: { 'memory.available': '100Mi' },
    kubeReserved: { cpu: '1' },
    authentication: { anonymous: { enabled: false }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    readOnlyPort: 10255,
  });
  expect(flags).toEqual([
    '--config=/etc/kubernetes/kubelet-config.yaml',
    '--kubeconfig=/etc/kubernetes/kubelet.kubeconfig',
    '--hostname-override=cmp01',
    '--v=2',
    '--node-labels=rack=4',
  ]);
});

test('a compute node keeps the Virtlet label only while Virtlet is on', () => {
  const flagsWith = (isOn) => {
    const pillar = pillarLike('compute-calico', { 'kubernetes:common:addons:virtlet:enabled': isOn });
    return kubeletConfiguration(pillar, {}, '1.34').previews[1].text;
  };
  expect(flagsWith(true)).toContain('extraRuntime=virtlet');
  expect(flagsWith(false)).not.toContain('extraRuntime');
});

test('a setting stays a flag until the file has a field for it', () => {
  const key = 'node-role.kubernetes.io/master';
  expect(convert('1.22', 'master').flags).toContain(`--register-with-taints=${key}=:NoSchedule`);
  expect(convert('1.23', 'master').config.registerWithTaints).toEqual([{ key, effect: 'NoSchedule' }]);
});

test('keeps a zero as a flag where the file would take it for the default', () => {
  const { config, flags } = convert('1.34', 'pool', {
    'minimum-image-ttl-duration': '0s',
    'read-only-port': 0,
  });
  expect(flags).toContain('--minimum-image-ttl-duration=0s');
  expect(config).not.toHaveProperty('imageMinimumGCAge');
  expect(config.readOnlyPort).toBe(0);
});
