import { editor, Range } from 'monaco-editor/editor';
import type { EditorView } from './code-editor';
import styles from './editor.module.css';

/** Brings a line into view and tints it. Returns what takes the tint off. */
export function highlightLine(target: EditorView, line: number): () => void {
  target.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
  const highlight = target.createDecorationsCollection([
    { range: new Range(line, 1, line, 1), options: { isWholeLine: true, className: styles.target } },
  ]);
  return () => highlight.clear();
}
