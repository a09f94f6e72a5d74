import type { CheckedNode } from '../../findings/checked-node';
import type { RoleName } from '../../targets/salt/render/kubernetes/roles';
import type { Path } from '../../yaml/value';

export const engineNames = ['calico', 'flannel', 'opencontrail'];
export const imagePath = ['kubernetes', 'common', 'hyperkube', 'image'];

export function networkPath(role: RoleName): Path {
  return ['kubernetes', role, 'network'];
}

/** The halves of the Kubernetes formula that a node runs. */
export function rolesOf(node: CheckedNode): RoleName[] {
  return (['master', 'pool'] as const).filter((role) => node.isOn(['kubernetes', role, 'enabled']));
}

/** The engine that the `engine` key of the older layouts names. */
export function namedEngine(node: CheckedNode, role: RoleName): string | undefined {
  const engine = node.text([...networkPath(role), 'engine']);
  return engineNames.find((name) => name === engine);
}

/** The engines that are switched on, in either way. */
export function enginesOf(node: CheckedNode, role: RoleName): string[] {
  const named = namedEngine(node, role);
  return engineNames.filter((name) => name === named || node.isOn([...networkPath(role), name, 'enabled']));
}

/** Picks the part of an image's name that gives the Kubernetes version. */
export function holdsVersion(text: string): boolean {
  return /(^|:)v?1\.\d/.test(text);
}
