import type { Project } from '../../project/project';
import type { Scope } from '../../spec/cluster-node';
import type { FieldValue, Prompt } from '../../spec/input';
import type { Path } from '../../yaml/value';
import type { Draft } from '../draft';
import type { FieldView } from './form-view';

/** A pillar key on the nodes of a role. `kubernetes` is control and compute; `all` adds the Salt master. */
export interface RoleKey {
  readonly role: 'master' | 'control' | 'compute' | 'kubernetes' | 'all';
  readonly path: Path;
}

/** `target('control', 'kubernetes:master:verbosity')`. Further steps may hold a colon. */
export function roleKey(role: RoleKey['role'], path: string, ...steps: string[]): RoleKey {
  return { role, path: [...path.split(':'), ...steps] };
}

export interface FieldOptions {
  /** Whether a write goes through `${_param:x}` to `x`. It does, unless this is false. */
  readonly follow?: boolean;
  /** Parameters, such as `_param:x`, that mean something else and so are never written. */
  readonly keep?: readonly string[];
  /** Whether the key may be unset, so that a role's value is an override even where it inherits none. */
  readonly hasDefault?: boolean;
}

/** One field of a form. Without `help` it takes that of its first target's key. */
export interface Setting extends Prompt, FieldOptions {
  /** Every key that holds the value. The first that the scope has is shown, and all are written. */
  readonly targets: readonly RoleKey[];
  /** What a switch or a choice shows while the key is unset. */
  readonly fallback?: FieldValue;
  /** Waits for Enter or blur, since the values on the way to the intended one would do harm. It has no Reset. */
  readonly deliberate?: boolean;
  /** In place of reading the targets, which still give the field its origin and its findings. */
  readonly read?: (project: Project, scope: Scope) => FieldValue;
  /** In place of writing the targets. The value has passed the input's validation. */
  readonly write?: (draft: Draft, scope: Scope, value: FieldValue) => void;
  /** In place of resetting the targets. */
  readonly reset?: (draft: Draft, scope: Scope) => void;
  /** Corrects what the targets say of the field. */
  readonly amend?: (view: FieldView) => Partial<FieldView>;
  /** Runs after a write or a Reset, to mend or refuse what that has left. */
  readonly settle?: (draft: Draft, scope: Scope) => void;
  /** Keys that a write changes besides the targets, and that Reset takes back with them. */
  readonly followers?: readonly RoleKey[];
  /** A button beside the control. */
  readonly action?: Action;
}

export interface Question extends Prompt {
  readonly initial?: FieldValue;
}

export type Answers = Readonly<Record<string, FieldValue>>;

/** A button. With `questions` or `confirm` it opens a dialog first. */
export interface Action {
  readonly id: string;
  readonly label: string;
  readonly icon: 'add' | 'remove' | 'reset' | 'regenerate' | 'route';
  readonly confirm?: string;
  readonly questions?: readonly Question[];
  /** Returns the label of the undo step. */
  readonly run: (draft: Draft, answers: Answers) => string;
}

/** A card, or a group of fields inside one. */
export interface Section {
  readonly id: string;
  readonly title: string;
  readonly description?: string;
  readonly settings: readonly Setting[];
  readonly actions?: readonly Action[];
  readonly parts?: readonly Section[];
}

/** A form is worked out from the model, so its fields can depend on it. Ids are unique in the whole form. */
export type Form = (project: Project, scope: Scope) => readonly Section[];
