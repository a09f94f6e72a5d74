import { expect } from '@playwright/test';
import { entriesFrom } from '../../src/test-support/entries';
import { labModel } from '../../src/test-support/lab-model';
import { writeZip } from '../../src/transfer/zip/write-zip';
import { downloadZip, openSection } from './app';

export const labZip = () => writeZip(entriesFrom(Object.fromEntries(labModel())));

export const zipFile = (bytes, name = 'lab.zip') => ({
  name,
  mimeType: 'application/zip',
  buffer: Buffer.from(bytes),
});

/** Answers the picker that a button opens. */
export async function pick(page, button, files) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles(files);
}

export const saveStatus = (page, text) => page.getByRole('banner').getByText(text, { exact: true });

/** The field through which these tests edit a model. */
export const packageField = (page) => page.getByLabel('Package', { exact: true });

export async function typePackage(page, name) {
  await openSection(page, 'Docker');
  await packageField(page).fill(name);
}

export async function expectInDownload(page, text) {
  expect([...(await downloadZip(page)).values()].join('\n')).toContain(text);
}

/** Opens the lab model from the start screen that the page shows. */
export async function openLab(page) {
  await pick(page, 'Open a zip', zipFile(labZip()));
  await expect(page.getByRole('navigation', { name: 'Sections' })).toBeVisible();
}

export async function expectSecondTabToTakeOver(first) {
  await typePackage(first, 'docker-first');
  const second = await first.context().newPage();
  await second.goto(first.url());
  await expect(saveStatus(second, 'Read-only')).toBeVisible();
  await expect(packageField(second)).not.toBeEditable();

  await packageField(first).fill('docker-last-words');
  await second.getByRole('button', { name: 'Take over' }).click();
  await expect(packageField(second)).toHaveValue('docker-last-words');
  await expect(packageField(first)).not.toBeEditable();
  await packageField(second).fill('docker-second');
  await expect(packageField(first)).toHaveValue('docker-second');

  await second.close();
  await first.reload();
  await expect(packageField(first)).toBeEditable();
}
