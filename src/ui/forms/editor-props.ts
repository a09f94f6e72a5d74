import type { FieldValue, Prompt } from '../../spec/input';
import type { ControlProps } from '../controls/field';

export interface EditorProps {
  readonly prompt: Prompt;
  readonly control: ControlProps;
  readonly value: FieldValue;
  /** What a chosen reference comes to. */
  readonly resolved?: string;
  readonly problems: readonly ValueProblem[];
  readonly disabled?: boolean;
  readonly onChange: (value: FieldValue, how: 'typed' | 'chosen') => void;
}

/** What is wrong with a value. `at` names the row and the cell, as in `2.key`, or is empty for the whole. */
export interface ValueProblem {
  readonly at: string;
  readonly message: string;
}

/** react-hook-form nests the errors of a list by row. */
export function problemsIn(error: unknown, at: readonly string[] = []): ValueProblem[] {
  if (typeof error !== 'object' || error === null) return [];
  if ('message' in error && typeof error.message === 'string')
    return [{ at: at.join('.'), message: error.message }];
  return Object.entries(error).flatMap(([key, inner]) =>
    key === 'ref' ? [] : problemsIn(inner, [...at, key]),
  );
}
