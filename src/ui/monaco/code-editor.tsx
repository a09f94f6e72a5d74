import { editor } from 'monaco-editor/editor';
import { type ReactNode, useDeferredValue, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { CodeDocument } from './code-document';
import { lineChanges } from './line-changes';
import { commonOptions } from './monaco';
import { shownText } from './stored-text';
import { shareTabKey } from './tab-key';
import styles from './editor.module.css';

export type EditorView = editor.IStandaloneCodeEditor;

interface CodeEditorProps {
  /** Names the editor to a screen reader. */
  readonly label: string;
  readonly text: string;
  /** `yaml`, `json`, `shell` or `interfaces`; any other is shown plain. */
  readonly language: string;
  /** While it stays the same, the lines in which `text` changes are marked. It defaults to the label. */
  readonly documentId?: string;
  /** When this changes, the text is of something else or is shown in another way, and nothing is marked. */
  readonly variant?: string;
  /** Makes the text editable. */
  readonly onEdit?: (text: string) => void;
  readonly readOnlyReason?: string;
  /** The line to put at the top when a document is first shown. */
  readonly firstLine?: number;
  /** An earlier text: a document opens with the lines marked that have changed since. */
  readonly changedFrom?: string;
  /** Called for each document shown. */
  readonly onOpen?: (view: EditorView) => void;
}

// Wrapping measures every line, which would slow a longer text down.
const longestWrapped = 100_000;

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { label, text, language, documentId = label, variant, onEdit, readOnlyReason } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const shown = useRef<{ document: CodeDocument; variant?: string }>(undefined);
  const hadFocus = useRef(false);
  // A change of Monaco's options takes long enough to hold up the text.
  const name = useDeferredValue(label);
  const readOnly = !onEdit;
  const wrap = text.length < longestWrapped;

  const edited = useEffectEvent((newText: string) => onEdit?.(newText));
  const open = useEffectEvent((target: EditorView) => {
    const { firstLine, changedFrom, onOpen } = props;
    const document = new CodeDocument(target, {
      id: documentId,
      text,
      language,
      firstLine,
      onEdit: (typed) => edited(typed),
    });
    if (changedFrom !== undefined) document.mark(lineChanges(shownText(changedFrom), shownText(text)));
    shown.current = { document, variant };
    if (hadFocus.current) target.focus();
    onOpen?.(target);
    return () => {
      hadFocus.current = target.hasTextFocus();
      document.dispose();
    };
  });

  useLayoutEffect(() => {
    if (!host.current) return;
    const created = editor.create(host.current, {
      ...commonOptions,
      model: null,
      autoClosingBrackets: 'never',
      autoClosingQuotes: 'never',
      autoSurround: 'never',
      wordBasedSuggestions: 'off',
      quickSuggestions: { other: true, strings: true },
      acceptSuggestionOnEnter: 'smart',
    });
    shareTabKey(created);
    view.current = created;
    // The document, which closes in a later effect, still needs the editor.
    return () => queueMicrotask(() => created.dispose());
  }, []);

  useLayoutEffect(() => {
    view.current?.updateOptions({
      ariaLabel: readOnly ? name : `${name}. Press Escape, then Tab, to leave.`,
      readOnly,
      readOnlyMessage: { value: readOnlyReason ?? 'This is a preview. Change the model to change it.' },
      renderValidationDecorations: 'on',
      wordWrap: wrap ? 'on' : 'off',
    });
  }, [name, readOnly, readOnlyReason, wrap]);

  useLayoutEffect(() => view.current && open(view.current), [documentId, language]);

  useLayoutEffect(() => {
    if (!shown.current) return;
    shown.current.document.follow(text, { mark: shown.current.variant === variant });
    shown.current.variant = variant;
  }, [text, variant]);

  return <div ref={host} className={styles.editor} />;
}
