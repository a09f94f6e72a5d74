// Monaco with only the features that we use. Import this from lazy modules alone: it is about 1 MB.
import 'monaco-editor/editor/browser/coreCommands';
import 'monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoSymbol/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/wordOperations/register';
import { editor } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { registerGrammars } from './grammars';
import { followTheme } from './themes';

const fontSize = 12;
const fontFamily = getComputedStyle(document.documentElement).getPropertyValue('--font-mono');

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
// Browser tests read whole documents through this, since only the lines in view are in the page.
Object.assign(self, { monaco: { editor } });
registerGrammars();
followTheme();
// Monaco measures characters once, perhaps before the font has arrived.
document.fonts.load(`${fontSize}px ${fontFamily}`).then(editor.remeasureFonts, () => undefined);

export const commonOptions = {
  automaticLayout: true,
  fontFamily,
  fontSize,
  lineHeight: 19,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 8,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: {
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    useShadows: false,
    alwaysConsumeMouseWheel: false,
  },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  wrappingIndent: 'indent',
  // Not at dots, which would cut addresses in two.
  wordWrapBreakAfterCharacters: ' ,',
  wordWrapBreakBeforeCharacters: '',
  renderLineHighlightOnlyWhenFocus: true,
  matchBrackets: 'never',
  fixedOverflowWidgets: true,
  tabFocusMode: true,
} as const satisfies editor.IEditorOptions;

/** A model holds its text without a BOM and with `\n` alone; `stored-text.ts` maps edits back. */
export function createTextModel(text: string, language: string): editor.ITextModel {
  const model = editor.createModel(text, language);
  model.setEOL(editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 2,
    indentSize: 2,
    insertSpaces: true,
    trimAutoWhitespace: false,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  return model;
}
