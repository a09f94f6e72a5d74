import type { ReactNode } from 'react';
import { Select, Switch } from '../controls/inputs';
import type { EditorProps } from './editor-props';
import { RowsEditor } from './rows-editor';
import { TextEditor } from './text-editor';
import styles from './forms.module.css';

/** The control for a kind of input. */
export function ValueEditor(props: EditorProps): ReactNode {
  const { prompt, control, value, disabled, onChange } = props;
  const { input } = prompt;
  switch (input.kind) {
    case 'switch':
      return (
        <Switch
          {...control}
          checked={value === true}
          disabled={disabled}
          onChange={({ target }) => onChange(target.checked, 'chosen')}
        />
      );
    case 'choice': {
      const unset = { value: '', label: prompt.placeholder ?? 'Not set' };
      const choices = [...(prompt.optional || value === '' ? [unset] : []), ...input.choices];
      // A file may hold what the form would not write.
      if (!choices.some((choice) => choice.value === value))
        choices.push({ value: String(value), label: String(value) });
      return (
        <Select
          {...control}
          className={styles.choice}
          choices={choices}
          value={String(value)}
          disabled={disabled}
          onChange={({ target }) => onChange(target.value, 'chosen')}
        />
      );
    }
    case 'list':
    case 'pairs':
      return <RowsEditor {...props} input={input} />;
    default:
      return <TextEditor {...props} />;
  }
}
