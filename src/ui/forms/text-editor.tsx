import { Eye, EyeOff } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { isReference } from '../../spec/input';
import { IconButton } from '../controls/button';
import { Select, TextInput } from '../controls/inputs';
import type { EditorProps } from './editor-props';
import { Suggestions } from './suggestions';
import styles from './forms.module.css';

/** Typed text, with a choice of references before it where the field offers some. */
export function TextEditor({
  prompt,
  control,
  value,
  resolved = '',
  disabled,
  onChange,
}: EditorProps): ReactNode {
  const { input, label, optional, placeholder, unit } = prompt;
  const { references = [], suggestions, secret } = input.kind === 'text' ? input : {};
  const [isRevealed, setRevealed] = useState(false);
  const listId = useId();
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
      <TextInput
        {...control}
        mono
        className={chosen ? styles.resolved : undefined}
        type={secret && !isRevealed ? 'password' : 'text'}
        autoComplete={secret ? 'new-password' : 'off'}
        inputMode={input.kind === 'integer' ? 'numeric' : undefined}
        list={suggestions?.length ? listId : undefined}
        placeholder={chosen ? undefined : placeholder}
        value={chosen ? resolved : String(value)}
        disabled={disabled}
        onChange={({ target }) => onChange(target.value, 'typed')}
      />
      {unit && <span className={styles.unit}>{unit}</span>}
      {suggestions && <Suggestions id={listId} values={suggestions} />}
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
