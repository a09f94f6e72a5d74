import type { Format } from './formats';

/** The choice of a `${…}` in place of typed text, such as `_param:single_address`. */
export interface ChosenReference {
  readonly reference: string;
}

export interface Pair {
  readonly key: string;
  readonly value: string;
}

/** What a control holds. A number is its digits, and an unset value is empty. */
export type FieldValue = string | boolean | ChosenReference | readonly string[] | readonly Pair[];

export interface Option {
  readonly value: string;
  readonly label: string;
}

export interface TextInput {
  readonly kind: 'text';
  readonly format?: Format;
  readonly suggestions?: readonly string[];
  /** References to offer beside typed text; an option's value is the path. */
  readonly references?: readonly Option[];
  readonly secret?: boolean;
  /** It takes several lines, whose indentation is kept. */
  readonly multiline?: boolean;
}

/** `noun` names one item, as in "Add nameserver". */
export interface ListInput {
  readonly kind: 'list';
  readonly noun: string;
  readonly format?: Format;
  readonly suggestions?: readonly string[];
  readonly max?: number;
}

/** A key that a mapping may have, for completion. */
export interface KnownName {
  readonly name: string;
  /** What to type for it, such as `whole number`. */
  readonly type: string;
  readonly help?: string;
  readonly values?: readonly string[];
}

export interface PairsInput {
  readonly kind: 'pairs';
  readonly noun: string;
  readonly keyFormat: Format;
  readonly names?: readonly KnownName[];
  readonly format?: Format;
}

export type Input =
  | TextInput
  | ListInput
  | PairsInput
  | { readonly kind: 'integer'; readonly min: number; readonly max: number }
  | { readonly kind: 'choice'; readonly choices: readonly Option[] }
  /** `inverted` shows the opposite of the key, as "take pods" does of `unschedulable`. */
  | { readonly kind: 'switch'; readonly inverted?: boolean };

/** What the page needs to draw and validate a control. */
export interface Prompt {
  readonly id: string;
  readonly label: string;
  readonly help?: string;
  readonly input: Input;
  /** Shown after the control, such as `%`. */
  readonly unit?: string;
  /** Whether it may be left empty, which takes the key away. */
  readonly optional?: boolean;
  /** Shown while it is empty: what applies then. */
  readonly placeholder?: string;
}

export function isReference(value: FieldValue): value is ChosenReference {
  return typeof value === 'object' && 'reference' in value;
}

/** The value of a control that holds a text: one that is typed or chosen. */
export function typedText(value: FieldValue | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function isEmpty(value: FieldValue): boolean {
  return value === '' || (Array.isArray(value) && value.length === 0);
}

export function optionsOf(...values: string[]): Option[] {
  return values.map((value) => ({ value, label: value }));
}
