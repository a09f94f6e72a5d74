import { editor, MarkerSeverity, Range } from 'monaco-editor/editor';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { Finding } from '../../findings/finding';
import type { Hits } from '../../language/hits';
import { secretSpans } from '../../language/secret-spans';
import { useFindings } from '../../store/findings-store';
import { commitEdits, useModelStore } from '../../store/model-store';
import { shortFileName } from '../controls/short-file-name';
import { CodeEditor, type EditorView } from '../monaco/code-editor';
import { highlightLine, useDecorations } from '../monaco/decorations';
import { languageOf } from '../monaco/language-of';
import { attachLanguage } from '../monaco/reclass-language';
import { usePreviewSettings } from '../route/preview-settings';
import { useRoute, useVisit } from '../route/route';
import styles from '../monaco/editor.module.css';

interface FileEditorProps {
  readonly file: string;
  readonly text: string;
  readonly node: string | undefined;
  readonly changedFrom: string | undefined;
  readonly readOnlyReason: string | undefined;
  readonly onFound: (found: Hits) => void;
}

function secretDecorations(text: string): editor.IModelDeltaDecoration[] {
  return secretSpans(text).map(({ line, column, endColumn }) => ({
    range: new Range(line, column, line, endColumn),
    options: { inlineClassName: styles.secret },
  }));
}

function markerOf(model: editor.ITextModel, finding: Finding): editor.IMarkerData {
  const line = Math.min(Math.max(finding.line, 1), model.getLineCount());
  const end = model.getLineLastNonWhitespaceColumn(line);
  const { column = end } = finding;
  return {
    severity: finding.severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
    message: finding.message,
    code: finding.rule,
    startLineNumber: line,
    startColumn: column < end ? column : model.getLineFirstNonWhitespaceColumn(line),
    endLineNumber: line,
    endColumn: end,
  };
}

/** Goes to the route's line, and keeps it highlighted until the caret leaves. */
function goToLine(target: EditorView, line: number): () => void {
  const lineNumber = Math.min(line, target.getModel()?.getLineCount() ?? 1);
  target.setPosition({
    lineNumber,
    column: target.getModel()?.getLineFirstNonWhitespaceColumn(lineNumber) ?? 1,
  });
  // The link that led here may have gone, and the focus with it.
  if (document.activeElement === document.body) target.focus();
  const clear = highlightLine(target, lineNumber);
  const listener = target.onDidChangeCursorPosition(clear);
  return () => {
    listener.dispose();
    clear();
  };
}

export default function FileEditor(props: FileEditorProps): ReactNode {
  const { file, text, node, changedFrom, onFound } = props;
  const [shown, setShown] = useState<{ target: EditorView; file: string }>();
  const target = shown?.file === file ? shown.target : undefined;
  const isLocked = useModelStore((state) => state.readOnly);
  const revealSecrets = usePreviewSettings((settings) => settings.revealSecrets);
  const findings = useFindings((state) => state.findings);
  const line = useRoute((route) => (route.file === file ? route.line : undefined));
  const visit = useVisit();
  const readOnlyReason = props.readOnlyReason ?? (isLocked ? 'This model is read-only here.' : undefined);

  const masks = useCallback(() => (revealSecrets ? [] : secretDecorations(text)), [revealSecrets, text]);
  useDecorations(target && shown, masks);

  useEffect(() => {
    const model = target?.getModel();
    if (model) attachLanguage(model, { file, node, revealSecrets, onFound });
  }, [target, file, node, revealSecrets, onFound]);

  useEffect(() => {
    const model = target?.getModel();
    if (!model) return;
    const markers = findings.filter((finding) => finding.file === file).map((each) => markerOf(model, each));
    editor.setModelMarkers(model, 'findings', markers);
  }, [target, file, findings]);

  useEffect(() => (target && line ? goToLine(target, line) : undefined), [target, line, visit]);

  function write(typed: string): void {
    commitEdits(`Edit ${shortFileName(file)}`, new Map([[file, typed]]), { burst: `typing in ${file}` });
  }

  return (
    <CodeEditor
      label={file}
      text={text}
      language={languageOf(file)}
      changedFrom={changedFrom}
      readOnlyReason={readOnlyReason}
      onEdit={readOnlyReason ? undefined : write}
      onOpen={(opened) => setShown({ target: opened, file })}
    />
  );
}
