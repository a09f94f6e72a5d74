import type { Form } from '../edit/fields/form';
import type { EditableTarget } from '../edit/target';
import type { Value } from '../yaml/value';
import type { OfferedViews, ViewChoices } from './offered-view';
import type { Presentation } from './presentation';

export type FormName = 'cluster' | 'interfaces' | 'routes' | 'engine' | 'docker' | 'kubelet' | 'addons';

/** All that a target provides. */
export interface FullTarget extends EditableTarget {
  readonly forms: Readonly<Record<FormName, Form>>;
  readonly presentation: Presentation;
  /** What the preview can show of a node, beside its pillar and classes. */
  views(pillar: Value, choices: ViewChoices): OfferedViews;
}
