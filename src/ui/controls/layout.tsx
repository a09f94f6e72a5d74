import { type ComponentProps, type ReactNode, useId } from 'react';
import { classNames } from './class-names';
import styles from './layout.module.css';

interface TitledProps {
  readonly title: ReactNode;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
}

interface ScreenProps extends TitledProps {
  /** `form` scrolls in a column of limited width, `wide` in the whole; `fill` leaves scrolling to its children. */
  readonly size?: 'form' | 'wide' | 'fill';
}

/** The frame of a section: its heading, then its cards. */
export function Screen(props: ScreenProps): ReactNode {
  const { title, description, actions, size = 'form', className, children } = props;
  return (
    <div className={classNames(styles.screen, styles[size], className)}>
      <div className={styles.heading}>
        <div className={styles.words}>
          <h1 className={styles.screenTitle}>{title}</h1>
          {description && <p className={styles.description}>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </div>
  );
}

/** A titled group of fields. It is a region named by its title. */
export function Card({ title, description, actions, className, children }: TitledProps): ReactNode {
  const titleId = useId();
  return (
    <section className={classNames(styles.card, className)} aria-labelledby={titleId}>
      <div className={styles.heading}>
        <div className={styles.words}>
          <h2 id={titleId} className={styles.cardTitle}>
            {title}
          </h2>
          {description && <p className={styles.description}>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

/** Things side by side, wrapping when there is no room. */
export function Row({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classNames(styles.row, className)} {...rest} />;
}

/** Things one under another, spaced as fields are. */
export function Stack({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classNames(styles.stack, className)} {...rest} />;
}
