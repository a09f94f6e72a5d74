import type { Project } from '../project/project';
import type { Target } from '../spec/target';

/** What the changes that hold for any target ask of the model's own. */
export type EditableTarget = Target;

export type EditableProject = Project<EditableTarget>;
