import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

export function sectionLink(page, name) {
  return page
    .getByRole('navigation', { name: 'Sections' })
    .getByRole('link', { name: new RegExp(`^${name}`) });
}

export async function openSection(page, name) {
  await sectionLink(page, name).click();
  await expect(sectionLink(page, name)).toHaveAttribute('aria-current', 'page');
}

export function problemsButton(page) {
  return page.getByRole('button', { name: /^Problems/ });
}

/** Waits until the findings are those of the model as it now is. */
export async function waitForCheck(page) {
  await expect(problemsButton(page)).toHaveAttribute('data-status', 'checked');
}

export async function expectNoProblems(page) {
  await waitForCheck(page);
  await expect(problemsButton(page)).toContainText('No problems');
}

export function undo(page) {
  return page.getByRole('button', { name: /^Undo/ }).click();
}

/** Opens a map from path to text, or a zip's bytes, through the start screen's picker. */
export async function openZip(page, content, name = 'model.zip') {
  const bytes =
    content instanceof Map
      ? zipSync(Object.fromEntries([...content].map(([path, text]) => [path, strToU8(text)])))
      : content;
  await page.goto('./');
  await page
    .locator('input[type=file]:not([webkitdirectory])')
    .first()
    .setInputFiles({ name, mimeType: 'application/zip', buffer: Buffer.from(bytes) });
  await expect(sectionLink(page, 'Overview')).toBeVisible();
}

/** The bytes of the download that `start` sets off. */
export async function downloaded(page, start) {
  const download = page.waitForEvent('download');
  await start();
  return readFileSync(await (await download).path());
}

/** A zip's files as text, by their path from the folder that holds `classes/`. */
export function unzipModel(bytes) {
  const entries = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith('/'));
  const root =
    entries.map(([path]) => /^(.*?)classes\//.exec(path)?.[1]).find((found) => found !== undefined) ?? '';
  return new Map(
    entries
      .filter(([path]) => path.startsWith(root))
      .map(([path, data]) => [path.slice(root.length), strFromU8(data)]),
  );
}

/** Presses Download zip, confirms where the model has errors, and returns the zip. */
export function downloadZipBytes(page) {
  const confirm = page.getByRole('dialog').getByRole('button', { name: /^Download/ });
  return downloaded(page, async () => {
    const started = page.waitForEvent('download');
    await page.getByRole('banner').getByRole('button', { name: 'Download zip' }).click();
    if (
      await Promise.race([
        started.then(() => false),
        confirm.waitFor().then(
          () => true,
          () => false,
        ),
      ])
    )
      await confirm.click();
  });
}

export async function downloadZip(page) {
  return unzipModel(await downloadZipBytes(page));
}
