import type { editor } from 'monaco-editor/editor';
import { useLayoutEffect } from 'react';
import type { EditorView } from './code-editor';

/** Decorates the open document after each render, before the browser paints. */
export function useDecorations(
  target: EditorView | undefined,
  decorate: (model: editor.ITextModel) => editor.IModelDeltaDecoration[],
): void {
  useLayoutEffect(() => {
    const model = target?.getModel();
    if (!model) return;
    const ids = model.deltaDecorations([], decorate(model));
    return () => void (model.isDisposed() || model.deltaDecorations(ids, []));
  });
}
