import type { Project } from '../../project/project';
import type { ClusterNode } from '../../spec/cluster-node';

export interface Outline {
  readonly cluster: string | undefined;
  readonly clusters: readonly string[];
  readonly control: number;
  readonly compute: number;
}

/** What the shell shows. It stays small, since it is asked for after every edit. */
export function outlineOf({ cluster, clusters, nodes }: Project): Outline {
  const count = (role: ClusterNode['role']): number =>
    nodes.filter((node) => node.role === role && node.source !== 'example').length;
  return { cluster, clusters, control: count('control'), compute: count('compute') };
}
