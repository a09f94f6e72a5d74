import { expect, test } from '@playwright/test';
import { downloadZip, openSection, waitForCheck } from './support/app';
import { expectText, previewPane } from './support/monaco';
import { createCluster } from './support/wizard';

const coreWorkers = (page) => page.workers().filter((worker) => worker.url().includes('core.worker'));

async function setVerbosity(page, level) {
  await page.getByLabel('Verbosity', { exact: true }).fill(level);
  await page.keyboard.press('Enter');
}

test.beforeEach(({ page }) => createCluster(page));

test('crashed workers start again, with the whole model', async ({ page }) => {
  await openSection(page, 'Kubelet');
  await setVerbosity(page, '4');
  await expectText(previewPane(page)).toContain('--v=4');
  await waitForCheck(page);

  const crashed = coreWorkers(page);
  expect(crashed).toHaveLength(2);
  for (const worker of crashed) {
    const closed = worker.waitForEvent('close');
    await worker.evaluate(() => setTimeout(() => reportError(new Error('crash')), 50));
    await closed;
  }

  await setVerbosity(page, '6');
  await expectText(previewPane(page)).toContain('--v=6');
  await waitForCheck(page);
});

test('work that takes long can be cancelled, and the editor goes on', async ({ page }) => {
  await openSection(page, 'Kubelet');
  await expectText(previewPane(page)).toContain('--v=2');
  await waitForCheck(page);
  const stuck = coreWorkers(page)[0];
  await stuck.evaluate(() => (globalThis.postMessage = () => undefined));

  await setVerbosity(page, '4');
  await expect(page.getByRole('progressbar', { name: 'Working…' })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('The work was cancelled.').first()).toBeVisible();

  await setVerbosity(page, '6');
  await expectText(previewPane(page)).toContain('--v=6');
});

test('working out the effect of a change can be cancelled and started again', async ({ page }) => {
  await openSection(page, 'Kubelet');
  await setVerbosity(page, '4');
  await expectText(previewPane(page)).toContain('--v=4');
  await waitForCheck(page);
  const background = coreWorkers(page)[1];
  await background.evaluate(() => {
    const [send, held] = [postMessage, []];
    globalThis.postMessage = (...message) => held.push(message);
    globalThis.release = () => {
      globalThis.postMessage = send;
      for (const message of held) postMessage(...message);
    };
  });

  await openSection(page, 'Review');
  await page.getByRole('tab', { name: 'Effect on nodes' }).click();
  const effect = page.getByRole('tabpanel');
  await expect(effect.getByRole('progressbar')).toBeVisible();
  await effect.getByRole('button', { name: 'Cancel' }).click();
  await background.evaluate(() => globalThis.release());
  await expect(effect.getByText('Cancelled')).toBeVisible();
  await effect.getByRole('button', { name: /again/ }).click();
  await expect(effect.getByRole('group', { name: 'kubernetes:pool:verbosity' })).toContainText('+ 4');
});

test('a panel that fails leaves the others and the download working', async ({ page }) => {
  await page.route(/engine-screen/, (route) => route.abort());
  await openSection(page, 'Network engine');
  await expect(page.getByText('Network engine could not be shown')).toBeVisible();
  await expectText(previewPane(page)).toContain('"calico"');
  expect((await downloadZip(page)).has('classes/cluster/demo/init.yml')).toBe(true);
  await openSection(page, 'Kubelet');
  await expect(page.getByLabel('Verbosity', { exact: true })).toBeEditable();
});
