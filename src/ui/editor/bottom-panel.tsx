import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/button';
import styles from './explain.module.css';

interface BottomPanelProps {
  readonly label: string;
  /** A pillar key or a class name. */
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Details under an editor. */
export function BottomPanel({ label, title, onClose, children }: BottomPanelProps): ReactNode {
  return (
    <section
      className={styles.panel}
      aria-label={label}
      onKeyDown={(event) => event.key === 'Escape' && onClose()}
    >
      <div className={styles.heading}>
        <h2>{label}</h2>
        <code title={title}>{title}</code>
        <IconButton icon={X} label="Close" size="small" onClick={onClose} />
      </div>
      {children}
    </section>
  );
}
