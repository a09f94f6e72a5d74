import { type ComponentProps, type ReactNode, useId } from 'react';
import { usePresentation } from '../route/presented';
import type { SectionName } from '../route/sections';
import { classNames } from './class-names';
import styles from './layout.module.css';

interface TitledProps {
  readonly title: ReactNode;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
}

interface ScreenProps extends Omit<TitledProps, 'title' | 'className'> {
  /** It gives the title, and the description unless there is one here. */
  readonly section: SectionName;
  /** `form` scrolls in a column of limited width, `wide` in the whole; `fill` leaves scrolling to its children. */
  readonly size?: 'form' | 'wide' | 'fill';
}

function Heading({ description, actions, children }: Omit<TitledProps, 'title'>): ReactNode {
  return (
    <div className={styles.heading}>
      <div className={styles.words}>
        {children}
        {description && <p className={styles.description}>{description}</p>}
      </div>
      {actions && <SideBySide>{actions}</SideBySide>}
    </div>
  );
}

/** The frame of a section: its heading, then its cards. */
export function Screen({ section, description, actions, size = 'form', children }: ScreenProps): ReactNode {
  const { labelOf, screens } = usePresentation();
  return (
    <div className={classNames(styles.screen, styles[size])}>
      <Heading description={description ?? screens[section]?.description} actions={actions}>
        <h1 className={styles.screenTitle}>{labelOf(section)}</h1>
      </Heading>
      {children}
    </div>
  );
}

/** A titled group of fields. It is a region named by its title. */
export function Card({ title, description, actions, className, children }: TitledProps): ReactNode {
  const titleId = useId();
  return (
    <section className={classNames(styles.card, className)} aria-labelledby={titleId}>
      <Heading description={description} actions={actions}>
        <h2 id={titleId} className={styles.cardTitle}>
          {title}
        </h2>
      </Heading>
      {children}
    </section>
  );
}

/** Things side by side, wrapping when there is no room. */
export function SideBySide({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classNames(styles.row, className)} {...rest} />;
}

/** Things one under another, spaced as fields are. */
export function Stack({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classNames(styles.stack, className)} {...rest} />;
}
