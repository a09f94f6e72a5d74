import { editor, Range } from 'monaco-editor/editor';
import { useLayoutEffect, useMemo } from 'react';
import type { EditorView } from './code-editor';
import styles from './editor.module.css';

/** Decorates the open document before the browser paints, and again when `decorate` changes. */
export function useDecorations(
  shown: { readonly target: EditorView } | undefined,
  decorate: (model: editor.ITextModel) => editor.IModelDeltaDecoration[],
): void {
  const collection = useMemo(() => shown?.target.createDecorationsCollection(), [shown]);
  useLayoutEffect(() => () => collection?.clear(), [collection]);
  useLayoutEffect(() => {
    const model = shown?.target.getModel();
    if (model) collection?.set(decorate(model));
  }, [shown, collection, decorate]);
}

/** Brings a line into view and tints it. Returns what takes the tint off. */
export function highlightLine(target: EditorView, line: number): () => void {
  target.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
  const highlight = target.createDecorationsCollection([
    { range: new Range(line, 1, line, 1), options: { isWholeLine: true, className: styles.target } },
  ]);
  return () => highlight.clear();
}
