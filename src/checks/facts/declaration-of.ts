import type { ClusterNode } from '../../cluster/cluster-node';
import type { Declaration } from '../../cluster/open/declarations';
import type { Project } from '../../cluster/project';

/** The declaration that a node's file is written from. Its name tells, since its hostname may be the mistake. */
export function declarationOf(project: Project, { name, hostname }: ClusterNode): Declaration | undefined {
  const { byHostname } = project.declarations;
  return byHostname.get(name.startsWith(`${hostname}.`) ? hostname : (name.split('.')[0] ?? name));
}
