import { expect, it } from 'vitest';
import { fromPlain } from '../../../yaml/plain';
import { nodePaths } from './paths';
import { renderKubeadmNode } from './render-node';

const pillarWith = (kubelet) => fromPlain({ kubeadm: { node: { role: 'compute' }, kubelet } });
const patchOf = (kubelet, shared) =>
  renderKubeadmNode(pillarWith(kubelet), shared).find(({ path }) => path === nodePaths.kubeletPatch);

it('gives a node the file of the one before only if its values, their types and their order are the same', () => {
  const shared = pillarWith({});
  const first = patchOf({ maxPods: 50, podsPerCore: 5 }, shared);
  expect(patchOf({ maxPods: 50, podsPerCore: 5 }, shared)).toBe(first);
  expect(first.text).toBe('maxPods: 50\npodsPerCore: 5\n');
  expect(patchOf({ podsPerCore: 5, maxPods: 50 }, shared).text).toBe('podsPerCore: 5\nmaxPods: 50\n');
  expect(patchOf({ podsPerCore: 5, maxPods: '50' }, shared).text).toBe('podsPerCore: 5\nmaxPods: "50"\n');
});
