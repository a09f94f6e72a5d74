// The glue between Monaco and the language services of src/cluster/language, which run in the worker.
import { editor, KeyCode, KeyMod, languages, type Position, Range, Uri } from 'monaco-editor/editor';
import type { Completion } from '../../language/complete';
import type { Hits } from '../../language/hits';
import { codeBlock, codeSpan, markdownText } from '../../language/markdown';
import type { Span } from '../../language/secret-spans';
import type { Caret } from '../../language/symbol-at';
import { moveInHistory } from '../../store/drafts';
import { askWorker } from '../../store/use-query';
import { openPlace } from '../route/route';
import './monaco';

interface FileContext extends Omit<Caret, 'line' | 'column'> {
  readonly onFound: (found: Hits) => void;
}

const contexts = new WeakMap<editor.ITextModel, FileContext>();

/** Says which file of the model a Monaco model shows. */
export function attachLanguage(model: editor.ITextModel, context: FileContext): void {
  contexts.set(model, context);
}

function caretIn(model: editor.ITextModel, { lineNumber, column }: Position): Caret | undefined {
  const context = contexts.get(model);
  if (!context) return undefined;
  const { file, node, revealSecrets } = context;
  return { file, node, revealSecrets, line: lineNumber, column };
}

const rangeOf = ({ line, column, endColumn }: Span): Range => new Range(line, column, line, endColumn);

languages.registerHoverProvider('yaml', {
  async provideHover(model, position) {
    const caret = caretIn(model, position);
    const hover = caret && (await askWorker('hover', caret));
    if (!hover) return undefined;
    const { title, summary, value, notes } = hover;
    const parts = [
      `${codeSpan(title)} ${markdownText(summary)}`,
      value && codeBlock('yaml', value),
      ...notes.map(markdownText),
    ];
    return { range: rangeOf(hover.span), contents: [{ value: parts.filter(Boolean).join('\n\n') }] };
  },
});

// Monaco wants a model at a definition's address, for the hint under a Ctrl+hover. One small one serves.
const definitionUri = Uri.parse('definition:target');
const definitionHint = editor.createModel('', 'plaintext', definitionUri);
let definitionPlace: Parameters<typeof openPlace>[0] | undefined;

languages.registerDefinitionProvider('yaml', {
  async provideDefinition(model, position) {
    const caret = caretIn(model, position);
    const definition = caret && (await askWorker('definition', caret));
    if (!definition) return undefined;
    definitionPlace = definition.place;
    definitionHint.setValue(`${definition.place.file}:${definition.place.line}`);
    return [
      { uri: definitionUri, range: new Range(1, 1, 1, 1), originSelectionRange: rangeOf(definition.span) },
    ];
  },
});

editor.registerEditorOpener({
  openCodeEditor(_source, resource) {
    if (resource.scheme !== definitionUri.scheme || !definitionPlace) return false;
    openPlace(definitionPlace);
    return true;
  },
});

const completionKinds: Record<Completion['kind'], languages.CompletionItemKind> = {
  parameter: languages.CompletionItemKind.Variable,
  class: languages.CompletionItemKind.Module,
  key: languages.CompletionItemKind.Property,
  value: languages.CompletionItemKind.EnumMember,
};

languages.registerCompletionItemProvider('yaml', {
  triggerCharacters: ['{', ':', '.'],
  async provideCompletionItems(model, position) {
    const caret = caretIn(model, position);
    const lineText = model.getLineContent(position.lineNumber);
    const found = caret && (await askWorker('complete', { ...caret, lineText }, { urgent: true }));
    if (!found) return undefined;
    const range = {
      insert: rangeOf({ ...found.span, endColumn: position.column }),
      replace: rangeOf(found.span),
    };
    const suggestions = found.completions.map(({ label, kind, insert, detail, help, continues }) => ({
      label: { label, description: detail },
      kind: completionKinds[kind],
      insertText: insert,
      documentation: help,
      range,
      command: continues ? { id: 'editor.action.triggerSuggest', title: 'Continue' } : undefined,
    }));
    return { suggestions };
  },
});

// Our own list in place of Monaco's peek view, which needs a model for each of perhaps 1,000 files.
editor.addEditorAction({
  id: 'reclass.findReferences',
  label: 'Find References',
  keybindings: [KeyMod.Shift | KeyCode.F12],
  precondition: 'editorLangId == yaml',
  contextMenuGroupId: 'navigation',
  contextMenuOrder: 1.5,
  async run(source) {
    const [model, position] = [source.getModel(), source.getPosition()];
    const caret = model && position && caretIn(model, position);
    const found = caret && (await askWorker('references', caret));
    if (model && found) contexts.get(model)?.onFound(found);
  },
});

// There is one history, the store's.
editor.registerCommand('model.undo', () => moveInHistory('past', { atOnce: true }));
editor.registerCommand('model.redo', () => moveInHistory('future', { atOnce: true }));
editor.addKeybindingRules([
  { keybinding: KeyMod.CtrlCmd | KeyCode.KeyZ, command: 'model.undo', when: 'editorTextFocus' },
  { keybinding: KeyMod.CtrlCmd | KeyCode.KeyY, command: 'model.redo', when: 'editorTextFocus' },
  {
    keybinding: KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.KeyZ,
    command: 'model.redo',
    when: 'editorTextFocus',
  },
]);
