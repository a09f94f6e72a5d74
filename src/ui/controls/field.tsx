import { type ReactNode, useId } from 'react';
import { classNames } from './class-names';
import styles from './field.module.css';

/** What ties a control to its label, help and error. */
export interface ControlProps {
  readonly id: string;
  readonly 'aria-describedby': string;
  readonly 'aria-invalid': boolean;
  readonly ref?: (element: HTMLElement | null) => void;
}

interface FieldProps {
  readonly label: ReactNode;
  readonly help?: ReactNode;
  readonly error?: ReactNode;
  /** Further lines under the help, such as the value's origin and its findings. */
  readonly footer?: ReactNode;
  /** Puts the label above the control at any width. */
  readonly stacked?: boolean;
  readonly className?: string;
  /** The control, and any buttons beside it. */
  readonly children: (control: ControlProps) => ReactNode;
}

export function Field({ label, help, error, footer, stacked, className, children }: FieldProps): ReactNode {
  const id = useId();
  const notesId = `${id}-notes`;
  return (
    <div className={classNames(styles.field, !stacked && styles.beside, className)}>
      <label className={styles.label} htmlFor={id}>
        {label}
      </label>
      <div className={styles.control}>
        {children({ id, 'aria-describedby': notesId, 'aria-invalid': Boolean(error) })}
      </div>
      <div className={styles.notes} id={notesId}>
        {error && (
          <p className={styles.error} role="alert">
            {error}
          </p>
        )}
        {help && <p>{help}</p>}
        {footer}
      </div>
    </div>
  );
}
