import type { FieldValue, Prompt } from '../../spec/input';
import type { ControlProps } from '../controls/field';
import type { Problem } from './problems';

export interface EditorProps {
  readonly prompt: Prompt;
  readonly control: ControlProps;
  readonly value: FieldValue;
  /** What a chosen reference comes to. */
  readonly resolved?: string;
  readonly problems: readonly Problem[];
  readonly disabled?: boolean;
  readonly onChange: (value: FieldValue, how: 'typed' | 'chosen') => void;
}
