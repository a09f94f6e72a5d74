import type { Project } from '../../project/project';
import type { Scope } from '../../spec/cluster-node';
import type { Format } from '../../spec/formats';
import type { FieldValue, Prompt } from '../../spec/input';
import type { RoleKey, Row, Setting } from '../../spec/setting';
import type { Draft } from '../draft';
import type { FieldView } from './form-view';

/** One field of a form: a setting, with whatever it does besides reading and writing its keys. */
export interface FormSetting extends Setting {
  /** In place of reading the keys, which still give the field its origin and its findings. */
  readonly read?: (project: Project, scope: Scope) => FieldValue;
  /** In place of writing the keys. The value has passed the input's validation. */
  readonly write?: (draft: Draft, scope: Scope, value: FieldValue) => void;
  /** In place of resetting the keys. */
  readonly reset?: (draft: Draft, scope: Scope) => void;
  /** Corrects what the keys say of the field. */
  readonly amend?: (view: FieldView) => Partial<FieldView>;
  /** Runs after a write or a Reset, to mend or refuse what that has left. */
  readonly settle?: (draft: Draft, scope: Scope) => void;
  /** Keys that a write changes besides the keys, and that Reset takes back with them. */
  readonly followers?: readonly RoleKey[];
  /** A button beside the control. */
  readonly action?: Action;
}

export interface Question extends Prompt {
  readonly initial?: FieldValue;
}

export function textQuestion(id: string, label: string, format: Format, help: string): Question {
  return { id, label, help, input: { kind: 'text', format } };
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
  readonly settings: readonly FormSetting[];
  readonly actions?: readonly Action[];
  readonly parts?: readonly Section[];
  /** Runs after any change through the section or its parts. */
  readonly settle?: FormSetting['settle'];
}

/** A form is worked out from the model, so its fields can depend on it. Ids are unique in the whole form. */
export type Form = (project: Project, scope: Scope) => readonly Section[];

const lastForms = new WeakMap<Project, { form: Form; scope: string; sections: readonly Section[] }>();

/** A form's sections. A change nearly always goes through the form that was last shown, so that one is kept. */
export function sectionsIn(form: Form, project: Project, scope: Scope): readonly Section[] {
  const last = lastForms.get(project);
  if (last?.form === form && last.scope === JSON.stringify(scope)) return last.sections;
  const sections = form(project, scope);
  lastForms.set(project, { form, scope: JSON.stringify(scope), sections });
  return sections;
}

/** A card for each section that the rows name, in their order. */
export function sectionsOf(
  rows: readonly Row[],
  fieldsOf: (row: Row) => FormSetting | FormSetting[],
): Section[] {
  return [...new Set(rows.map(({ section = 'More' }) => section))].map((title) => ({
    id: title.toLowerCase().replaceAll(' ', '-'),
    title,
    settings: rows.filter(({ section = 'More' }) => section === title).flatMap(fieldsOf),
  }));
}

/** The same form, with one more step after each of its writes, Resets and actions. */
export function settledBy(form: Form, settle: (draft: Draft, scope: Scope) => void): Form {
  return (project, scope) => form(project, scope).map((section) => ({ ...section, settle }));
}
