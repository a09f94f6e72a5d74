import type { Form } from '../edit/fields/form';
import type { EditableTarget } from '../edit/target';

export type FormName = 'cluster' | 'interfaces' | 'routes' | 'engine' | 'docker' | 'kubelet' | 'addons';

/** All that a target provides. */
export interface FullTarget extends EditableTarget {
  readonly forms: Readonly<Record<FormName, Form>>;
}
