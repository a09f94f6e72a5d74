import { editor, KeyCode } from 'monaco-editor/editor';

interface SuggestController extends editor.IEditorContribution {
  cancelSuggestWidget(): void;
}

/**
 * Tab passes through an editor until the user clicks or types in it. From then on it indents, and Escape
 * lets go again. So tabbing across the page neither gets stuck nor edits a file.
 */
export function shareTabKey(view: editor.IStandaloneCodeEditor): void {
  const hold = (): void => view.updateOptions({ tabFocusMode: view.getOption(editor.EditorOption.readOnly) });
  const release = (): void => view.updateOptions({ tabFocusMode: true });
  view.onMouseUp(hold);
  view.onDidBlurEditorText(release);
  view.onKeyDown(({ keyCode, browserEvent }) => {
    if (keyCode === KeyCode.Escape) {
      release();
      // Monaco closes only a list that is on show. One that is on its way would take the next Tab.
      view.getContribution<SuggestController>('editor.contrib.suggestController')?.cancelSuggestWidget();
    } else if (browserEvent.key.length === 1 || keyCode === KeyCode.Enter) hold();
  });
}
