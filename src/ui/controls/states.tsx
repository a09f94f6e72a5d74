import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Progress } from '../../store/worker/protocol';
import { Button } from './button';
import styles from './states.module.css';

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.state}>
      <span className={styles.emblem}>
        <Icon aria-hidden />
      </span>
      <p className={styles.title}>{title}</p>
      {children && <div className={styles.text}>{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle aria-hidden className={styles.spinner} />;
}

/** Fades in after a moment, so that a quick load does not flicker. */
export function Loading({ label = 'Loading…' }: { readonly label?: string }): ReactNode {
  return (
    <div className={styles.loading} role="status" aria-busy>
      <Spinner /> {label}
    </div>
  );
}

interface ProgressProps {
  readonly label: string;
  /** Leave it out where the amount of work is not known. */
  readonly progress?: Progress;
  readonly onCancel: () => void;
}

export function ProgressBar({ label, progress, onCancel }: ProgressProps): ReactNode {
  return (
    <span className={styles.progress}>
      <span role="status">{label}</span>
      <progress aria-label={label} value={progress?.done} max={progress?.total} />
      <Button size="small" variant="ghost" onClick={onCancel}>
        Cancel
      </Button>
    </span>
  );
}
