import { lazy, type ReactNode } from 'react';
import type { DiffEditorProps } from './diff-editor';
import { EditorFrame } from './editor-frame';

const DiffEditor = lazy(async () => ({ default: (await import('./diff-editor')).DiffEditor }));

/** Two texts compared, side by side where there is room. It fills its parent, so give that a height. */
export function DiffView(props: DiffEditorProps): ReactNode {
  return (
    <EditorFrame>
      <DiffEditor {...props} />
    </EditorFrame>
  );
}
