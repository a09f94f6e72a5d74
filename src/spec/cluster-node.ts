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
}

/** The nodes that a form reads from and writes for. */
export type Scope =
  | { readonly kind: 'cluster' }
  | { readonly kind: 'role'; readonly role: Exclude<Role, 'other'> }
  | { readonly kind: 'group'; readonly group: string }
  | { readonly kind: 'node'; readonly node: string };

export function runsKubelet({ role }: { readonly role: Role }): boolean {
  return role === 'control' || role === 'compute';
}
