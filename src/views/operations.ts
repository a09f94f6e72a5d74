import type { Project } from '../project/project';
import { targetOf } from '../targets/all-targets';
import type { Job, Operations } from '../targets/operations';

interface OperationsView {
  readonly jobs: readonly Job[];
  /** The node that the commands name. */
  readonly node: string | undefined;
  readonly versions: ReturnType<Operations['versions']>;
}

/** Undefined for a target that has no such jobs. */
export function operationsOf(project: Project, args: { readonly node?: string }): OperationsView | undefined {
  const { operations } = targetOf(project);
  const node = (project.nodes.find(({ name }) => name === args.node) ?? project.nodes[0])?.name;
  return operations && { jobs: operations.jobs(project, node), node, versions: operations.versions(project) };
}
