import { lazy, type ReactNode } from 'react';
import { PanelBoundary } from '../controls/panel-boundary';
import type { DiffEditorProps } from './diff-editor';
import styles from './editor.module.css';

/** Holds an editor's place while Monaco loads, and if it fails to. */
export function EditorFrame({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.frame}>
      <PanelBoundary name="The editor">{children}</PanelBoundary>
    </div>
  );
}

const DiffEditor = lazy(async () => ({ default: (await import('./diff-editor')).DiffEditor }));

/** Two texts compared, side by side where there is room. It fills its parent, so give that a height. */
export function DiffView(props: DiffEditorProps): ReactNode {
  return (
    <EditorFrame>
      <DiffEditor {...props} />
    </EditorFrame>
  );
}
