import { chromium, expect, test } from '@playwright/test';
import { format1Stored, format1Zip, plantStored } from '../src/test-support/stored-model';
import { readZip } from '../src/transfer/zip/read-zip';
import { downloaded, downloadZipBytes, openSection, unzipModel } from './support/app';
import { chromiumLaunchOptions } from './support/chromium';
import { expectAccessible } from './support/look';
import {
  expectSecondTabToTakeOver,
  openLab,
  packageField,
  saveStatus,
  typePackage,
} from './support/transfer';

async function chooseAction(page, model, action) {
  await page.getByRole('button', { name: `Actions for ${model}`, exact: true }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

async function downloadedText(page) {
  const zip = await downloaded(page, () => page.getByRole('button', { name: 'Download now' }).click());
  return [...unzipModel(zip).values()].join('\n');
}

test('an edit that is shown as saved survives a killed browser', async ({ baseURL }, info) => {
  const launch = () =>
    chromium.launchPersistentContext(info.outputPath('profile'), { ...chromiumLaunchOptions(), baseURL });
  const killed = await launch();
  const page = await killed.newPage();
  await page.goto('./');
  await openLab(page);
  const { processInfo } = await (
    await killed.browser().newBrowserCDPSession()
  ).send('SystemInfo.getProcessInfo');
  await typePackage(page, 'docker-survivor');
  await expect(saveStatus(page, 'Saved')).toBeVisible();
  const gone = killed.waitForEvent('close');
  process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
  await gone;

  const restarted = await launch();
  const again = await restarted.newPage();
  await again.goto(page.url());
  await expect(packageField(again)).toHaveValue('docker-survivor');
  await expect(packageField(again)).toBeEditable();
  await restarted.close();
});

test('keeps several models, to rename, duplicate and delete, and asks to keep the storage', async ({
  page,
}) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await page.goto('./');
  await openLab(page);
  expect(await page.evaluate(() => window.askedToPersist)).toBe(true);
  await typePackage(page, 'docker-left-at-once');
  await page.getByRole('link', { name: 'All models' }).click();

  await chooseAction(page, 'lab', 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('<i>east</i>');
  await page.keyboard.press('Enter');
  await chooseAction(page, '<i>east</i>', 'Duplicate');
  const models = page.getByRole('region', { name: 'Recent models' }).getByRole('link');
  await expect(models).toHaveText(['<i>east</i> copy', '<i>east</i>']);
  await expectAccessible(page, 'the start screen');
  await chooseAction(page, '<i>east</i>', 'Delete');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(models).toHaveText(['<i>east</i> copy']);

  await models.click();
  await openSection(page, 'Docker');
  await expect(packageField(page)).toHaveValue('docker-left-at-once');
  const download = page.waitForEvent('download');
  await downloadZipBytes(page);
  expect((await download).suggestedFilename()).toBe('i-east-i- copy.zip');
});

test('a second tab is read-only until it takes over', async ({ page }) => {
  await page.goto('./');
  await openLab(page);
  await expectSecondTabToTakeOver(page);
});

test('says when storage is full, offers the download, and saves once there is room', async ({
  page,
  baseURL,
}) => {
  const devTools = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await page.goto('./');
  await setQuota(1);
  await openLab(page);
  await typePackage(page, 'docker-no-room');
  await expect(page.getByText("This browser's storage is full.")).toBeVisible();
  await expect(saveStatus(page, 'Not saved')).toBeVisible();
  expect(await downloadedText(page)).toContain('docker-no-room');

  await setQuota(undefined);
  await packageField(page).fill('docker-room-again');
  await expect(saveStatus(page, 'Saved')).toBeVisible();
  await page.reload();
  await expect(packageField(page)).toHaveValue('docker-room-again');
});

test('works without storage, and warns before the tab closes', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await page.goto('./');
  await expect(page.getByText('storage is unavailable (Access is denied)')).toBeVisible();
  await openLab(page);
  await typePackage(page, 'docker-in-memory');
  expect(await downloadedText(page)).toContain('docker-in-memory');
  const question = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await question).type()).toBe('beforeunload');
});

test('reads format 1, and saves out a newer format untouched', async ({ page }) => {
  const newer = { header: { format: 2, name: 'future', more: [1] }, parts: [[['content'], 'unknown']] };
  await page.goto('./');
  await page.evaluate(plantStored, { id: 'old', stored: format1Stored() });
  await page.evaluate(plantStored, { id: 'newer', stored: newer });
  await page.reload();

  await page.getByRole('link', { name: 'future' }).click();
  await expect(page.getByText(/saved by a newer version.*left exactly as it is/)).toBeVisible();
  const json = await downloaded(page, () =>
    page.getByRole('button', { name: 'Save the stored data' }).click(),
  );
  expect(JSON.parse(String(json))).toEqual(newer);

  await page.getByRole('button', { name: 'All models' }).click();
  await page.getByRole('link', { name: 'lab-model' }).click();
  expect(await readZip(await downloadZipBytes(page))).toEqual(await readZip(format1Zip()));
});
