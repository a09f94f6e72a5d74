import type { Form } from '../edit/fields/form';
import type { EditableTarget } from '../edit/target';
import type { CheckedTarget } from '../findings/target';
import type { Value } from '../yaml/value';
import type { OfferedViews, ViewChoices } from './offered-view';
import type { Presentation } from './presentation';
import type { Registration } from './registration';

export type FormName = 'cluster' | 'interfaces' | 'routes' | 'engine' | 'docker' | 'kubelet' | 'addons';

export type OverrideTopic = 'interfaces' | 'routes' | 'docker' | 'kubelet' | 'other';

/** All that a target provides. */
export interface FullTarget extends EditableTarget, CheckedTarget {
  /** The first pattern that matches a key, joined by colons, tells what an override of it is about. */
  readonly overrideTopics: readonly (readonly [OverrideTopic, RegExp])[];
  /** Where machines can register themselves as nodes. */
  readonly registration?: Registration;
  readonly forms: Readonly<Record<FormName, Form>>;
  readonly presentation: Presentation;
  /** What the preview can show of a node, beside its pillar and classes. */
  views(pillar: Value, choices: ViewChoices): OfferedViews;
}
