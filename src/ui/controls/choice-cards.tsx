import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './choice-cards.module.css';

export interface ChoiceCard {
  readonly value: string;
  readonly label: string;
  readonly summary: string;
}

interface ChoiceCardsProps {
  readonly label: string;
  readonly choices: readonly ChoiceCard[];
  /** The props of each radio button, such as those from react-hook-form's `register`. */
  readonly inputProps: (value: string) => ComponentProps<'input'>;
}

/** A choice among a few things that each need a sentence. It is a group of radio buttons. */
export function ChoiceCards({ label, choices, inputProps }: ChoiceCardsProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.cards} role="radiogroup" aria-label={label} data-count={choices.length}>
      {choices.map(({ value, label: name, summary }) => (
        <label key={value} className={styles.card}>
          <input
            type="radio"
            name={id}
            value={value}
            aria-labelledby={`${id}-${value}`}
            aria-describedby={`${id}-${value}-summary`}
            {...inputProps(value)}
          />
          <span id={`${id}-${value}`} className={styles.name}>
            {name}
          </span>
          <span id={`${id}-${value}-summary`} className={styles.summary}>
            {summary}
          </span>
        </label>
      ))}
    </div>
  );
}
