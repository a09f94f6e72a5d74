import type { Project } from '../../cluster/project';
import type { Progress } from './protocol';

/** Work over all nodes. A job yields often, which lets it report progress and be cancelled. */
export const jobs = {} satisfies Record<
  string,
  (project: Project, args: never) => Iterator<Progress, unknown>
>;
