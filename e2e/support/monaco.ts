// Each helper takes the part of the page that holds the editor, such as `previewPane(page)`.
import { expect } from '@playwright/test';

export const previewPane = (page) => page.getByRole('region', { name: 'Preview', exact: true });
export const fileEditor = (page) => page.getByRole('region', { name: 'Editor', exact: true });

/** Runs `action(editor, argument)` in the page. In a diff, the editor is the right-hand one. */
async function withEditor(area, action, argument) {
  // Monaco replaces its own element with each document, so it is found by the parent.
  const editor = await area
    .locator('div:has(> .monaco-editor[data-uri])')
    .last()
    .evaluateHandle((host) =>
      globalThis.monaco.editor.getEditors().find((each) => each.getContainerDomNode() === host),
    );
  return editor.evaluate(action, argument);
}

/** The whole text, of which the page holds only the lines in view. */
export function editorText(area) {
  return withEditor(area, (editor) => editor?.getValue() ?? '');
}

/** For example, `await expectText(previewPane(page)).toContain('--v=4')`. */
export function expectText(area) {
  return expect.poll(() => editorText(area));
}

/** The lines that are marked as just changed. */
export function markedLines(area) {
  return withEditor(area, (editor) => {
    const model = editor?.getModel();
    if (!model) return [];
    const marks = model.getAllDecorations().filter(({ options }) => options.className?.includes('changed'));
    return marks.flatMap(({ range }) =>
      model.getLinesContent().slice(range.startLineNumber - 1, range.endLineNumber),
    );
  });
}

export function caretLine(area) {
  return withEditor(area, (editor) => editor.getModel().getLineContent(editor.getPosition().lineNumber));
}

/** Focuses the editor and selects the first place that has the text. */
export async function selectText(area, text) {
  await expectText(area).toContain(text);
  await withEditor(
    area,
    (editor, sought) => {
      const { range } = editor.getModel().findMatches(sought, false, false, true, null, false)[0];
      editor.focus();
      editor.setSelection(range);
      editor.revealRangeInCenter(range, globalThis.monaco.editor.ScrollType.Immediate);
      // The browser learns of the selection as Monaco draws, and must before anything is typed.
      editor.render();
    },
    text,
  );
}

/** Types over the first place that has the text. */
export async function replaceText(area, text, replacement) {
  await selectText(area, text);
  const { keyboard } = area.page();
  await (replacement ? keyboard.insertText(replacement) : keyboard.press('Delete'));
}

/** Puts the caret and the mouse on the first place that has the text. */
export async function pointAt(area, text) {
  await selectText(area, text);
  const { x, y } = await withEditor(area, (editor) => {
    const position = editor.getSelection().getStartPosition().delta(0, 1);
    editor.setPosition(position);
    editor.render();
    const { left, top, height } = editor.getScrolledVisiblePosition(position);
    const box = editor.getDomNode().getBoundingClientRect();
    return { x: box.left + left + 2, y: box.top + top + height / 2 };
  });
  await area.page().mouse.move(x, y, { steps: 2 });
}

export async function clickText(area, text) {
  await pointAt(area, text);
  await area.page().mouse.down();
  await area.page().mouse.up();
}

export const hoverCard = (area) => area.locator('.monaco-hover:visible');

export async function pickNode(area, hostname, picker = /^Node/) {
  const button = area.getByRole('button', { name: picker });
  await button.click();
  const dialog = area.page().getByRole('dialog', { name: picker });
  await dialog.getByRole('combobox').fill(hostname);
  await dialog.getByRole('option').first().click();
  await expect(button).toContainText(hostname);
}

/** `view` is `file`, `pillar`, `classes`, `kubelet-configuration`, `kubelet-flags` or a rendered file's path. */
export async function showPreview(page, { node, view }) {
  const pane = previewPane(page);
  if (node) await pickNode(pane, node);
  if (view) await pane.getByLabel('What to preview').selectOption(view);
  return pane;
}

/** Opens a file on the Files screen, through the command palette. */
export async function openFile(page, file) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(file);
  await page.getByRole('option', { name: file, exact: true }).click();
  await expect(fileEditor(page).getByRole('textbox', { name: file })).toBeAttached();
  return fileEditor(page);
}
