import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type FieldValue, isReference } from '../../spec/input';
import { IconButton } from '../controls/button';
import { Select, Switch, TextArea, TextBox } from '../controls/inputs';
import type { EditorProps } from './editor-props';
import { RowsEditor } from './rows-editor';
import styles from './forms.module.css';

function textIn(value: FieldValue): string {
  return typeof value === 'object' ? '' : String(value);
}

/** Typed text, with a choice of references before it where the field offers some. */
function TextEditor(props: EditorProps): ReactNode {
  const { prompt, control, value, resolved = '', disabled, onChange } = props;
  const { input, label, optional, placeholder, unit } = prompt;
  const { references = [], suggestions, secret } = input.kind === 'text' ? input : {};
  const [isRevealed, setRevealed] = useState(false);

  const chosen = isReference(value) ? value.reference : '';
  return (
    <>
      {references.length > 0 && (
        <Select
          className={styles.source}
          aria-label={`Source of ${label}`}
          value={chosen}
          choices={[...references, { value: '', label: optional ? 'Typed, or none' : 'Typed' }]}
          disabled={disabled}
          onChange={({ target }) =>
            target.value ? onChange({ reference: target.value }, 'chosen') : onChange('', 'typed')
          }
        />
      )}
      <TextBox
        {...control}
        mono
        className={chosen ? styles.resolved : undefined}
        type={secret && !isRevealed ? 'password' : 'text'}
        autoComplete={secret ? 'new-password' : 'off'}
        inputMode={input.kind === 'integer' ? 'numeric' : undefined}
        suggestions={suggestions}
        placeholder={chosen ? undefined : placeholder}
        value={chosen ? resolved : textIn(value)}
        disabled={disabled}
        onChange={({ target }) => onChange(target.value, 'typed')}
      />
      {unit && <span className={styles.unit}>{unit}</span>}

      {secret && (
        <IconButton
          icon={isRevealed ? EyeOff : Eye}
          label={`${isRevealed ? 'Hide' : 'Reveal'} ${label}`}
          onClick={() => setRevealed(!isRevealed)}
        />
      )}
    </>
  );
}

function LinesEditor({ prompt, control, value, disabled, onChange }: EditorProps): ReactNode {
  const text = textIn(value);
  return (
    <TextArea
      {...control}
      mono
      wrap="off"
      rows={Math.min(16, Math.max(3, text.split('\n').length + 1))}
      placeholder={prompt.placeholder}
      value={text}
      disabled={disabled}
      onChange={({ target }) => onChange(target.value, 'typed')}
    />
  );
}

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
      const text = textIn(value);
      if (!choices.some((choice) => choice.value === text)) choices.push({ value: text, label: text });
      return (
        <Select
          {...control}
          className={styles.choice}
          choices={choices}
          value={text}
          disabled={disabled}
          onChange={({ target }) => onChange(target.value, 'chosen')}
        />
      );
    }
    case 'list':
    case 'pairs':
      return <RowsEditor {...props} input={input} />;
    default:
      if (input.kind === 'text' && (input.multiline === true || input.format === 'certificates'))
        return <LinesEditor {...props} />;
      return <TextEditor {...props} />;
  }
}
