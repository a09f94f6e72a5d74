import { ownClassFile } from '../../project/class-names';
import type { Project } from '../../project/project';
import type { Draft } from '../draft';
import { requireCluster } from './node-classes';

export function groupFile(project: Project, group: string): string {
  return ownClassFile(requireCluster(project), 'groups', group);
}

export function ensureGroup(draft: Draft, project: Project, group: string): void {
  const file = groupFile(project, group);
  if (draft.text(file) === undefined) draft.write(file, '# Settings for one group of compute nodes.\n');
}
