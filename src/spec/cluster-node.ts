/** `master` is the Salt master; `other` is any node that runs no kubelet. */
export type Role = 'master' | 'control' | 'compute' | 'other';

/** What is known of a node without resolving its pillar. */
export interface ClusterNode {
  /** Its name to reclass, usually the fully qualified one. */
  readonly name: string;
  readonly hostname: string;
  readonly role: Role;
  readonly file: string;
  /**
   * `file`: the model holds its node file. `derived`: it is declared under `reclass:storage:node`,
   * and the Salt master would write the file. `example`: it stands for a `class_mapping` rule.
   */
  readonly source: 'file' | 'derived' | 'example';
  /** The named group of compute nodes that it belongs to. */
  readonly group?: string;
  readonly rack?: string;
}

/** The nodes that a form reads from and writes for. */
export type Scope =
  | { readonly kind: 'cluster' }
  | { readonly kind: 'role'; readonly role: Exclude<Role, 'other'> }
  // No form has a rack's control nodes for its scope. What is set for the rack is carried to them.
  | { readonly kind: 'rack'; readonly rack: string; readonly role?: 'control' }
  | { readonly kind: 'group'; readonly group: string }
  | { readonly kind: 'node'; readonly node: string };

/** From the widest to the narrowest, which is the order in which their settings apply. */
export const scopeKinds: readonly Scope['kind'][] = ['cluster', 'role', 'rack', 'group', 'node'];

export function isInScope(node: ClusterNode, scope: Scope): boolean {
  switch (scope.kind) {
    case 'cluster':
      return true;
    case 'role':
      return node.role === scope.role;
    case 'rack':
      return node.rack === scope.rack && node.role === (scope.role ?? node.role);
    case 'group':
      return node.group === scope.group;
    case 'node':
      return scope.node === node.name || scope.node === node.hostname;
  }
}

export function runsKubelet({ role }: { readonly role: Role }): boolean {
  return role === 'control' || role === 'compute';
}
