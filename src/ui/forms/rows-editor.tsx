import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import type { KnownName, ListInput, Pair, PairsInput } from '../../spec/input';
import { Button, IconButton } from '../controls/button';
import { TextBox } from '../controls/inputs';
import { capitalised } from '../controls/words';
import type { EditorProps } from './editor-props';
import styles from './forms.module.css';

type Row = string | Pair;

function NameHelp({ known }: { readonly known: KnownName | undefined }): ReactNode {
  return known?.help === undefined ? null : (
    <p className={styles.nameHelp}>
      {capitalised(known.type)}. {known.help}
    </p>
  );
}

/** A list of texts, or of keys with values. */
export function RowsEditor(props: EditorProps & { readonly input: ListInput | PairsInput }): ReactNode {
  const { prompt, input, control, problems, disabled } = props;
  const rows = props.value as readonly Row[];
  const change = (changed: readonly Row[], how: 'typed' | 'chosen'): void =>
    props.onChange(changed as readonly string[], how);
  const group = useRef<HTMLDivElement>(null);

  const names = input.kind === 'pairs' ? input.names : undefined;
  const suggestions = input.kind === 'list' ? input.suggestions : names?.map(({ name }) => name);
  const known = (row: Row): KnownName | undefined =>
    typeof row === 'string' ? undefined : names?.find(({ name }) => name === row.key.replace(/^-+/, ''));
  const noun = capitalised(input.noun);

  function add(): void {
    flushSync(() => change([...rows, input.kind === 'list' ? '' : { key: '', value: '' }], 'typed'));
    group.current?.children[rows.length]?.querySelector('input')?.focus();
  }

  function remove(index: number): void {
    flushSync(() => change(rows.toSpliced(index, 1), 'chosen'));
    group.current?.querySelector<HTMLElement>(':scope > button')?.focus();
  }

  function cell(index: number, part: '' | keyof Pair): ReactNode {
    const row = rows[index] ?? '';
    const at = part ? `${index}.${part}` : String(index);
    const hint = part === 'key' ? 'name' : part;
    return (
      <TextBox
        mono
        aria-label={`${noun} ${index + 1} ${hint}`.trim()}
        aria-describedby={control['aria-describedby']}
        aria-invalid={problems.some((problem) => problem.at === at)}
        placeholder={(part === 'value' && known(row)?.type) || hint || undefined}
        suggestions={part === 'value' ? known(row)?.values : suggestions}
        value={typeof row === 'string' ? row : row[part || 'value']}
        disabled={disabled}
        onChange={({ target: { value } }) =>
          change(rows.with(index, typeof row === 'string' ? value : { ...row, [part]: value }), 'typed')
        }
      />
    );
  }

  return (
    <div ref={group} id={control.id} className={styles.rows} role="group" aria-label={prompt.label}>
      {rows.map((row, index) => (
        <div key={index} className={styles.row}>
          {cell(index, typeof row === 'string' ? '' : 'key')}
          {typeof row !== 'string' && cell(index, 'value')}
          <IconButton
            icon={X}
            label={`Remove ${input.noun} ${index + 1}`}
            disabled={disabled}
            onClick={() => remove(index)}
          />
          <NameHelp known={known(row)} />
        </div>
      ))}
      <Button
        size="small"
        icon={Plus}
        disabled={disabled}
        aria-describedby={control['aria-describedby']}
        onClick={add}
      >
        Add {input.noun}
      </Button>
    </div>
  );
}
