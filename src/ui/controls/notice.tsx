import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './notice.module.css';

export type Tone = 'info' | 'success' | 'warning' | 'error';

const icons = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function ToneIcon({ tone }: { readonly tone: Tone }): ReactNode {
  const Icon = icons[tone];
  return <Icon aria-hidden className={classNames(styles.icon, styles[tone])} />;
}

export interface TonedText {
  readonly tone: Tone;
  readonly text: string;
}

/** Sentences, each after the icon of its tone. */
export function ToneList({
  label,
  items,
}: {
  readonly label?: string;
  readonly items: readonly TonedText[];
}): ReactNode {
  return (
    <ul className={styles.list} aria-label={label}>
      {items.map(({ tone, text }, index) => (
        <li key={index}>
          <ToneIcon tone={tone} /> {text}
        </li>
      ))}
    </ul>
  );
}

interface NoticeProps {
  readonly tone?: Tone;
  readonly actions?: ReactNode;
  /** A full-width strip with square corners, for the top of the window or of a pane. */
  readonly banner?: boolean;
  readonly children: ReactNode;
}

export function Notice({ tone = 'info', actions, banner, children }: NoticeProps): ReactNode {
  return (
    <div
      className={classNames(styles.notice, styles[tone], banner && styles.banner)}
      role={tone === 'error' ? 'alert' : 'status'}
    >
      <ToneIcon tone={tone} />
      <div className={styles.message}>{children}</div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

export function Badge({ tone, className, ...rest }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return <span className={classNames(styles.badge, styles[tone ?? 'neutral'], className)} {...rest} />;
}
