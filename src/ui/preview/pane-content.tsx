import type { ReactNode } from 'react';
import styles from '../controls/pane.module.css';

interface PaneContentProps {
  /** Buttons for the end of the pane's top bar. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function PaneContent({ actions, children }: PaneContentProps): ReactNode {
  return (
    <>
      <div className={styles.bar}>{actions}</div>
      <div className={styles.pane}>{children}</div>
    </>
  );
}
