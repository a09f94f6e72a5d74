import { type ReactNode, useId } from 'react';
import type { Choice } from './inputs';
import styles from './segmented.module.css';

interface SegmentedProps<T extends string> {
  readonly label: string;
  readonly value: T | undefined;
  readonly choices: readonly Choice<T>[];

  readonly onChange: (value: T) => void;
}

/** A choice among a few, all in view. It is a group of radio buttons. */
export function Segmented<T extends string>(props: SegmentedProps<T>): ReactNode {
  const { label, value, choices, onChange } = props;
  const name = useId();
  return (
    <fieldset className={styles.group} role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value} className={styles.segment}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </fieldset>
  );
}
