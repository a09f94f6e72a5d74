import { placeIn } from '../../../edit/sources';
import type { CheckedNode } from '../../../findings/checked-node';
import type { RuleProblem } from '../../../findings/rule';
import type { Project } from '../../../project/project';
import type { Place } from '../../../reclass/files';
import type { Path } from '../../../yaml/value';

export const apiServerFlag = (name: string): Path => [
  'kubernetes',
  'master',
  'apiserver',
  'daemon_opts',
  name,
];

export function apiServers(samples: readonly CheckedNode[]): CheckedNode[] {
  return samples.filter((node) => node.isSound && node.spec.role === 'control');
}

/** Whether an API server has nothing to show a kubelet that asks who calls. */
export function lacksKubeletCertificate(samples: readonly CheckedNode[]): boolean {
  const flags = ['kubelet-client-certificate', 'kubelet-client-key'].map(apiServerFlag);
  return apiServers(samples).some((node) => !flags.every((flag) => node.isOn(flag)));
}

/** Where a setting that no class has would go. */
export function controlPlace(project: Project): Place | undefined {
  const file = project.roleFile('control') ?? project.roleFile('compute');
  return file === undefined ? undefined : placeIn(project, file, ['parameters', 'kubernetes']);
}

/** Blames the part of the hyperkube image's name that gives the Kubernetes version. */
export function atVersion({ spec }: CheckedNode): Pick<RuleProblem, 'path' | 'part'> {
  return { path: spec.kubernetesVersion?.path, part: (text) => /(^|:)v?1\.\d/.test(text) };
}
