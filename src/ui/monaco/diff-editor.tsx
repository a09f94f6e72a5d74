import { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react';
import styles from './editor.module.css';
import { editOf, lineChanges } from './line-changes';
import { commonOptions, createTextModel } from './monaco';
import { shownText } from './stored-text';

export interface DiffEditorProps {
  readonly label: string;
  readonly before: string;
  readonly after: string;
  readonly language: string;
}

const options: editor.IStandaloneDiffEditorConstructionOptions = {
  ...commonOptions,
  readOnly: true,
  lineDecorationsWidth: 14,
  ignoreTrimWhitespace: false,
  hideUnchangedRegions: { enabled: true, contextLineCount: 4, minimumLineCount: 6 },
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  renderSideBySideInlineBreakpoint: 1000,
  wordWrap: 'on',
};

function show(model: editor.ITextModel | undefined, text: string): void {
  model?.applyEdits(lineChanges(model.getValue(), shownText(text)).map(editOf));
}

/** Monaco blanks a side's name whenever an option of the diff changes. */
function keepNamed(side: editor.ICodeEditor, ariaLabel: string): void {
  const name = (): void => {
    if (side.getOption(editor.EditorOption.ariaLabel) !== ariaLabel) side.updateOptions({ ariaLabel });
  };
  name();
  side.onDidChangeConfiguration(name);
}

export function DiffEditor({ label, before, after, language }: DiffEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const models = useRef<editor.IDiffEditorModel>(undefined);
  const createModels = useEffectEvent(() => ({
    original: createTextModel(shownText(before), language),
    modified: createTextModel(shownText(after), language),
  }));

  useLayoutEffect(() => {
    if (!host.current) return;
    const view = editor.createDiffEditor(host.current, options);
    const created = createModels();
    const viewModel = view.createViewModel(created);
    view.setModel(viewModel);
    keepNamed(view.getOriginalEditor(), `${label}, before`);
    keepNamed(view.getModifiedEditor(), `${label}, after`);
    models.current = created;
    return () => {
      view.setModel(null);
      for (const part of [viewModel, view, created.original, created.modified]) part.dispose();
    };
  }, [label, language]);

  useLayoutEffect(() => show(models.current?.original, before), [before]);
  useLayoutEffect(() => show(models.current?.modified, after), [after]);

  return <div ref={host} className={styles.editor} role="group" aria-label={label} />;
}
