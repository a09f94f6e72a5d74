import { checkInSteps } from '../../checks/check-project';
import type { Project } from '../../project/project';
import { impactOf } from '../../views/impact/impact';
import type { Progress } from './protocol';

/** Work over all nodes. A job yields often, which lets it report progress and be cancelled. */
export const jobs = {
  impact: impactOf,
  check: checkInSteps,
} satisfies Record<string, (project: Project, args: never) => Iterator<Progress, unknown>>;
