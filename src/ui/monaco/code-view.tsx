import { lazy, type ReactNode } from 'react';
import type { CodeEditorProps } from './code-editor';
import { EditorFrame } from './editor-frame';

const CodeEditor = lazy(async () => ({ default: (await import('./code-editor')).CodeEditor }));

/** Text in Monaco, which loads on first use. It fills its parent, so give that a height. */
export function CodeView(props: CodeEditorProps): ReactNode {
  return (
    <EditorFrame>
      <CodeEditor {...props} />
    </EditorFrame>
  );
}
