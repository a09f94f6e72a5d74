import type { CheckedNode } from '../../findings/checked-node';
import { activeRoles, enginesOfRole } from '../../targets/salt/engines-in-use';
import type { RoleName } from '../../targets/salt/render/kubernetes/roles';

export const imagePath = ['kubernetes', 'common', 'hyperkube', 'image'];

/** The halves of the Kubernetes formula that a node runs. */
export function rolesOf(node: CheckedNode): RoleName[] {
  return activeRoles(node.pillar);
}

export function enginesOf(node: CheckedNode, role: RoleName): string[] {
  return enginesOfRole(node.pillar, role).map(({ engine }) => engine.family);
}

/** Picks the part of an image's name that gives the Kubernetes version. */
export function holdsVersion(text: string): boolean {
  return /(^|:)v?1\.\d/.test(text);
}
