import { type ReactNode, useId } from 'react';
import { columnsFor } from '../../transfer/csv/columns';
import type { TableAnswers, TableColumn } from '../../transfer/csv/table';
import { Select } from '../controls/inputs';
import styles from './import-dialog.module.css';
import tableStyles from './table.module.css';

interface ImportColumnsProps {
  readonly columns: readonly TableColumn[];
  readonly networks: readonly string[];
  readonly answers: TableAnswers;
  readonly onAnswer: (answers: TableAnswers) => void;
}

/** Each column of the table with what it is read as, or why it is not, for the user to overrule. */
export function ImportColumns({ columns, networks, answers, onAnswer }: ImportColumnsProps): ReactNode {
  const id = useId();
  const choices = [
    ...columnsFor(networks).map(({ name }) => ({ value: name, label: name })),
    { value: 'skip', label: 'Leave out' },
  ];
  const isFirst = ({ key, unread }: TableColumn): number =>
    Number(unread?.action === 'ask' || Boolean(answers.columns?.[key]));
  return (
    <div role="group" aria-labelledby={id}>
      <div id={id} className={styles.title}>
        Columns
      </div>
      <div className={styles.columns}>
        {columns
          .toSorted((a, b) => isFirst(b) - isFirst(a))
          .map(({ key, title, label, sample, readAs, unread }, index) => {
            const value = answers.columns?.[key] ?? readAs?.name ?? (unread?.action === 'ask' ? '' : 'skip');
            return (
              <div key={key} className={styles.column} data-action={unread?.action}>
                <span>{title.slice(0, 70) || `Column ${label}`}</span>
                <Select
                  className={styles.answer}
                  aria-label={`Column ${title || label}`}
                  aria-describedby={`${id}-${index}`}
                  choices={value ? choices : [{ value: '', label: 'Choose…' }, ...choices]}
                  value={value}
                  onChange={({ target }) =>
                    onAnswer({ columns: { ...answers.columns, [key]: target.value } })
                  }
                />
                <p id={`${id}-${index}`} className={tableStyles.muted}>
                  {unread?.reason} {(!unread || !title) && <code>{sample?.slice(0, 70)}</code>}
                </p>
              </div>
            );
          })}
      </div>
    </div>
  );
}
