import type { Project } from '../../cluster/project';
import { outlineOf } from './outline';

/** What the page may ask about the model. Arguments are JSON, and answers are plain data. */
export const queries = {
  outline: outlineOf,
  missingLayers: (project: Project) => project.missingLayers,
  nodeList: (project: Project) => project.nodes,
} satisfies Record<string, (project: Project, args: never) => unknown>;
