import type { Declaration } from '../project/storage/declarations';
import type { Project } from '../project/project';
import type { ClusterNode } from '../spec/cluster-node';

/** The declaration that a node's file is written from. Its name tells, since its hostname may be the mistake. */
export function declarationOf(project: Project, { name, hostname }: ClusterNode): Declaration | undefined {
  const { byHostname } = project.declarations;
  return byHostname.get(name.startsWith(`${hostname}.`) ? hostname : (name.split('.')[0] ?? name));
}
