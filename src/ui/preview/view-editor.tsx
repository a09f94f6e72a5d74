import { editor, KeyCode, Range } from 'monaco-editor/editor';
import { type ReactNode, useCallback, useEffect, useEffectEvent, useState } from 'react';
import { codeSpan, markdownText } from '../../language/markdown';
import type { Annotation } from '../../spec/preview';
import { askWorker } from '../../store/use-query';
import { type Presentation, screenOfPath } from '../../targets/presentation';
import type { NodeView } from '../../views/preview/node-view';
import type { Path } from '../../yaml/value';
import { CodeEditor, type EditorView } from '../monaco/code-editor';
import { highlightLine, useDecorations } from '../monaco/decorations';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';
import { describeView } from './view-select';
import styles from '../monaco/editor.module.css';

interface ViewEditorProps {
  readonly view: NodeView;
  readonly explained: Path | undefined;
  readonly changedFrom: string | undefined;
  readonly onExplain: (path: Path) => void;
}

function annotate(
  model: editor.ITextModel,
  annotation: Annotation,
  presentation: Presentation,
): editor.IModelDeltaDecoration {
  const { line, help, path, isDefault } = annotation;
  const { template } = presentation;
  const key = path && codeSpan(path.join(':'));
  const source = isDefault ? `The ${template}’s default, since ${key} is not set.` : `Set by ${key}.`;
  const click =
    path && screenOfPath(presentation, path) ? 'Click to go to the field.' : 'Click to see where.';
  return {
    range: new Range(line, model.getLineFirstNonWhitespaceColumn(line), line, model.getLineMaxColumn(line)),
    options: {
      inlineClassName: path && styles.link,
      hoverMessage: {
        value: `${markdownText(help)}\n\n${path ? `${source} ${click}` : `The ${template} fixes this.`}`,
      },
    },
  };
}

/** A pillar or a rendered file. Its lines lead back to what set them. */
export default function ViewEditor({ view, explained, changedFrom, onExplain }: ViewEditorProps): ReactNode {
  const { node, name, content } = view;
  const presentation = usePresentation();
  const [shown, setShown] = useState<{ target: EditorView }>();
  const section = useRoute((route) => route.section);
  const [clicked, setClicked] = useState<{ line: number; path: Path; node: string; shown: unknown }>();

  const annotations = useCallback(
    (model: editor.ITextModel) =>
      (content?.annotations ?? [])
        .filter(({ line }) => line <= model.getLineCount())
        .map((each) => annotate(model, each, presentation)),
    [content, presentation],
  );
  useDecorations(shown, annotations);

  useEffect(() => {
    if (!shown || clicked?.shown !== shown || clicked.node !== node.name || clicked.path !== explained)
      return;
    // The explanation has just taken part of the editor's height.
    shown.target.layout();
    return highlightLine(shown.target, clicked.line);
  }, [shown, clicked, node.name, explained]);

  const activate = useEffectEvent(async (line: number) => {
    const path =
      name === 'pillar'
        ? await askWorker('pillarPathAt', { node: node.name, line })
        : content?.annotations.find((annotation) => annotation.line === line)?.path;
    if (!path) return;
    const form = name === 'pillar' ? undefined : screenOfPath(presentation, path);
    if (form) return navigate({ section: form, view: name, node: node.name, field: path.join(':') });
    setClicked({ line, path, node: node.name, shown });
    onExplain(path);
  });

  useEffect(() => {
    if (!shown) return;
    const { target } = shown;
    const listeners = [
      target.onMouseUp(({ target: { type, position }, event }) => {
        const isClick = event.leftButton && target.getSelection()?.isEmpty();
        if (isClick && type === editor.MouseTargetType.CONTENT_TEXT) void activate(position.lineNumber);
      }),
      target.onKeyDown((event) => {
        if (event.keyCode !== KeyCode.Enter || !target.hasTextFocus()) return;
        event.preventDefault();
        void activate(target.getPosition()?.lineNumber ?? 1);
      }),
    ];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [shown]);

  return (
    <CodeEditor
      label={`${describeView(name, presentation).label} of ${node.hostname}`}
      // A file differs little between nodes, and Monaco patches a document far sooner than it opens one.
      documentId={`${name === 'pillar' ? node.name : ''} ${name} ${section}`}
      variant={`${node.name} ${String(content?.isMasked)}`}
      text={content?.text ?? ''}
      language={content?.language ?? 'plaintext'}
      firstLine={content?.focusLine}
      changedFrom={changedFrom}
      onOpen={(target) => setShown({ target })}
    />
  );
}
