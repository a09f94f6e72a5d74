import { expect, test } from 'vitest';
import { refusedFlags } from './refused-flags';

test.each([
  ['file-check-frequency', '5', 11, 'Type 5s for seconds'],
  ['file-check-frequency', '1m30s', 11, undefined],
  ['fail-swap-on', 'None', 11, 'true or false'],
  ['fail-swap-on', 'true', 7, 'came with 1.8'],
  ['max-pod', '5', 11, 'did you mean max-pods'],
  ['max_pods', '0x10', 11, undefined],
  ['port', '0', 11, 'from 1 to 65535'],
  ['no-such-thing', 'x', 8, 'has no flag'],
  ['rkt-api-endpoint', 'x', 9, undefined],
  ['rkt-api-endpoint', 'x', 17, 'removed in 1.11'],
  ['image-gc-high-threshold', '80', 11, undefined],
  ['image-gc-high-threshold', '80', 17, '--image-gc-low-threshold (80 by default) must be below'],
  ['image-gc-high-threshold', '81', 17, undefined],
  ['config-dir', '/x', 25, 'came with 1.28'],
  ['root-dir', '/a b', 11, 'spaces'],
  ['feature-gates', 'MountPropagation=true', 11, undefined],
  ['feature-gates', 'MountPropagation=true', 17, 'MountPropagation: it was removed in 1.14'],
  ['container-runtime', 'remote', 24, undefined],
  ['container-runtime', 'docker', 24, 'remote'],
  ['container-runtime', 'remote', 34, 'removed'],
  ['node-labels', 'topology.kubernetes.io/zone=a', 34, undefined],
  ['node-labels', 'node-role.kubernetes.io/a=b', 15, undefined],
  ['register-with-taints', 'gpu:NoSchedule', 14, 'write gpu=:NoSchedule'],
  ['register-with-taints', 'gpu:NoSchedule', 15, undefined],
  ['kube-reserved', 'pid=100', 13, 'cannot hold pid'],
  ['kube-reserved', 'pid=100', 14, undefined],
  ['kube-reserved', 'memory:1Gi', 11, 'a name, = and a value'],
  ['kube-reserved', 'memory=512m', 11, 'less than a kilobyte'],
  ['eviction-hard', 'memory.available=1Gi', 11, 'a name, < and a value'],
  ['eviction-soft', 'memory.available<1Gi', 11, 'needs a time in --eviction-soft-grace-period'],
  ['cgroups-per-qos', 'false', 11, 'an empty --enforce-node-allocatable'],
  ['hairpin-mode', 'veth', 11, 'hairpin-veth or none'],
])('--%s=%s on 1.%i: %s', (name, value, minor, cause) => {
  const messages = refusedFlags('kubelet', [{ name, value }], minor).map(({ message }) => message);
  expect(messages).toEqual(cause ? [expect.stringContaining(cause)] : []);
});
