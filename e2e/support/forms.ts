import { expect } from '@playwright/test';

// Each helper takes the page, or a card or a dialog in it.

export const field = (area, label) => area.getByLabel(label, { exact: true });
export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (area, name) => area.getByRole('button', { name, exact: true });

export async function type(area, label, text) {
  await field(area, label).fill(text);
  await field(area, label).press('Enter');
}

/** Adds a row to a list, or with a value to a mapping. */
export async function addRow(area, noun, text, value) {
  const add = button(area, `Add ${noun}`);
  const { keyboard } = add.page();
  await add.click();
  await keyboard.insertText(text);
  if (value !== undefined) {
    await keyboard.press('Tab');
    await keyboard.insertText(value);
  }
  await keyboard.press('Enter');
}

/** Presses a button that asks questions, types the answers by their labels, and confirms. */
export async function answer(area, name, answers) {
  await button(area, name).click();
  const dialog = button(area, name).page().getByRole('dialog');
  for (const [label, text] of Object.entries(answers)) {
    if (label.startsWith('Source of')) await field(dialog, label).selectOption({ label: text });
    else await field(dialog, label).fill(text);
  }
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

export async function chooseScope(page, label) {
  await field(page, 'Applies to').selectOption({ label });
}
