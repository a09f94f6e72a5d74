import { ChevronDown, Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { classNames } from './class-names';
import styles from './inputs.module.css';

// All are native elements, so react-hook-form's `register` spreads onto them.

const plainText = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

interface Monospace {
  readonly mono?: boolean;
}

interface TextBoxProps extends ComponentProps<'input'>, Monospace {
  readonly suggestions?: readonly string[];
}

export function TextBox({ mono, suggestions = [], className, ...rest }: TextBoxProps): ReactNode {
  const id = useId();
  const list = suggestions.length > 0 ? id : undefined;
  return (
    <>
      <input
        {...plainText}
        list={list}
        className={classNames(styles.input, mono && styles.mono, className)}
        {...rest}
      />
      {list && (
        <datalist id={list}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function TextArea({ mono, className, ...rest }: ComponentProps<'textarea'> & Monospace): ReactNode {
  const classes = classNames(styles.input, styles.area, mono && styles.mono, className);
  return <textarea {...plainText} className={classes} {...rest} />;
}

export function SearchInput({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <span className={classNames(styles.search, className)}>
      <Search aria-hidden />
      <TextBox type="search" {...rest} />
    </span>
  );
}

export interface Choice<T extends string = string> {
  readonly value: T;
  readonly label: string;
}

/** Choices that are labelled as they are spelt. */
export function choicesOf(values: readonly string[]): Choice[] {
  return values.map((value) => ({ value, label: value }));
}

interface SelectProps extends ComponentProps<'select'> {
  /** Or give `<option>` and `<optgroup>` children. */
  readonly choices?: readonly Choice[];
}

export function Select({ choices, className, children, ...rest }: SelectProps): ReactNode {
  return (
    <span className={classNames(styles.select, className)}>
      <select className={styles.input} {...rest}>
        {choices?.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
        {children}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

export function Switch({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <input type="checkbox" role="switch" className={classNames(styles.switch, className)} {...rest} />;
}

export function Checkbox({ children, className, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <label className={classNames(styles.checkbox, className)}>
      <input type="checkbox" {...rest} />
      {children}
    </label>
  );
}
