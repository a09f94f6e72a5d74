import type { Project } from '../project/project';

/** The ids of the engines that the cluster turns on, or undefined where it has no Kubernetes node. */
export function enginesInUse(project: Project): string[] | undefined {
  const node = project.sampleNode('control') ?? project.sampleNode('compute');
  return node && project.specOf(node).engines.map(({ engine }) => engine.id);
}
