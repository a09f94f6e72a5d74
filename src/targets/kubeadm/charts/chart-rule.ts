import type { CheckedNode } from '../../../findings/checked-node';
import type { CheckedCluster } from '../../../findings/rule';
import { firstPillar } from './cluster-nodes';

/** A rule's example, from its lines under `kubeadm`. */
export function kubeadmExample(...lines: string[]): string {
  return ['parameters:', '  kubeadm:', ...lines.map((line) => `    ${line}`)].join('\n');
}

/** The node whose charts and manifests are deployed, if it resolves. */
export function firstNode({ project, machines }: CheckedCluster): CheckedNode | undefined {
  const pillar = firstPillar(project);
  return machines.find((node) => node.pillar === pillar);
}
