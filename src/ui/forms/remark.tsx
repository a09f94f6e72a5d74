import type { ReactNode } from 'react';
import { type Tone, ToneIcon } from '../controls/notice';
import styles from './forms.module.css';

/** A line under a field. */
export function Remark({ tone, children }: { readonly tone: Tone; readonly children: ReactNode }): ReactNode {
  return (
    <p className={styles.remark}>
      <ToneIcon tone={tone} />
      <span>{children}</span>
    </p>
  );
}
