import { type ReactNode, useId } from 'react';
import { columnsFor } from '../../transfer/csv/columns';
import type { Answers, TableColumn } from '../../transfer/csv/table';
import { classNames } from '../controls/class-names';
import { Select } from '../controls/inputs';
import styles from './import-dialog.module.css';
import tableStyles from './table.module.css';

interface ImportColumnsProps {
  readonly columns: readonly TableColumn[];
  readonly networks: readonly string[];
  readonly answers: Answers;
  readonly onAnswer: (answers: Answers) => void;
}

/** Each column of the table with what it is read as, or why it is not, for the user to overrule. */
export function ImportColumns({ columns, networks, answers, onAnswer }: ImportColumnsProps): ReactNode {
  const id = useId();
  const choices = [
    ...columnsFor(networks).map(({ name }) => ({ value: name, label: name })),
    { value: 'skip', label: 'Leave out' },
  ];
  return (
    <fieldset className={styles.columns}>
      <legend>Columns</legend>
      {columns.map(({ key, title, label, sample, readAs, unread }, index) => {
        const value = answers.columns?.[key] ?? readAs?.name ?? (unread?.action === 'ask' ? '' : 'skip');
        return (
          <div key={key} className={styles.column} data-action={unread?.action}>
            <div className={styles.title}>
              <span className={styles.clipped}>{title || `Column ${label}`}</span>
              <code className={classNames(styles.clipped, tableStyles.muted)}>{sample}</code>
            </div>
            <Select
              className={styles.answer}
              aria-label={`Column ${title || label}`}
              aria-describedby={unread && `${id}-${index}`}
              choices={value ? choices : [{ value: '', label: 'Choose…' }, ...choices]}
              value={value}
              onChange={({ target }) => onAnswer({ columns: { ...answers.columns, [key]: target.value } })}
            />
            {unread && (
              <p id={`${id}-${index}`} className={tableStyles.muted}>
                {unread.reason}
              </p>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
