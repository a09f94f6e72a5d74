import type { ReactNode } from 'react';
import { PanelBoundary } from '../controls/panel-boundary';
import styles from './editor.module.css';

/** Holds an editor's place while Monaco loads, and if it fails to. */
export function EditorFrame({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.frame}>
      <PanelBoundary name="The editor">{children}</PanelBoundary>
    </div>
  );
}
