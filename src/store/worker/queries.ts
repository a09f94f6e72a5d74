import type { Project } from '../../cluster/project';
import { scopeChoices } from '../../cluster/fields/scope-choices';
import { viewForm } from '../../cluster/fields/view-form';
import { withForm } from './forms';
import { outlineOf } from './outline';

/** What the page may ask about the model. Arguments are JSON, and answers are plain data. */
export const queries = {
  form: withForm(viewForm),
  scopeChoices,
  outline: outlineOf,
  missingLayers: (project: Project) => project.missingLayers,
  nodeList: (project: Project) => project.nodes,
} satisfies Record<string, (project: Project, args: never) => unknown>;
