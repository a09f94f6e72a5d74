import type { Change } from '../edit/draft';
import type { Project } from '../project/project';

/** Something that an operator does to a running cluster. */
export interface Job {
  readonly id: 'apply' | 'remove' | 'upgrade' | 'renew' | 'backup' | 'restore';
  readonly title: string;
  readonly description: string;
  /** To be run in the deployment folder. */
  readonly command: string;
}

/** What a target offers for the rest of a cluster's life. */
export interface Operations {
  /** `node` is the one that a job on a single node is about. */
  jobs(project: Project, node: string | undefined): Job[];
  /** The model's version of Kubernetes, and those that one upgrade can reach, the newest first. */
  versions(project: Project): { readonly current: string; readonly next: readonly string[] };
  readonly setVersion: Change<{ version: string }>;
}
