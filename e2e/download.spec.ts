import { expect, test } from '@playwright/test';
import { labModel } from '../src/test-support/lab-model';
import { downloaded, downloadZip, downloadZipBytes, openZip, unzipModel, waitForCheck } from './support/app';
import { typePackage } from './support/transfer';
import { createCluster } from './support/wizard';

function otherDownload(page, name) {
  return downloaded(page, async () => {
    await page.getByRole('button', { name: 'Other downloads' }).click();
    await page.getByRole('menuitem', { name }).click();
  });
}

test('gives the same zip each time, one for a site, and a patch with what was just typed', async ({
  page,
}) => {
  await createCluster(page, { name: 'east' });
  const whole = await downloaded(page, () => page.getByRole('button', { name: 'Download zip' }).click());
  await page.reload();
  expect(whole.equals(await downloadZipBytes(page))).toBe(true);

  const [all, site] = [unzipModel(whole), unzipModel(await otherDownload(page, /existing MCP site/))];
  expect(site).toEqual(new Map([...all].filter(([path]) => !/^classes\/(system|service)\//.test(path))));
  expect(site.size).toBeLessThan(all.size);

  await typePackage(page, 'docker-typed');
  expect(String(await otherDownload(page, /Patch/))).toMatch(
    /^diff --git a\/classes\/cluster\/east\/[^]*^\+.*docker-typed/m,
  );
});

test('asks first when the model has an error', async ({ page }) => {
  const broken = new Map([...labModel(), ['nodes/odd.yml', 'classes:\n  - no.such.class\n']]);
  await openZip(page, broken);
  await waitForCheck(page);
  await page.getByRole('button', { name: 'Download zip' }).click();
  await expect(page.getByRole('dialog', { name: /^The model has \d+ error/ })).toContainText('no.such.class');
  const zip = await downloaded(page, () => page.getByRole('button', { name: 'Download anyway' }).click());
  expect(unzipModel(zip)).toEqual(broken);
});

test('works when the workers and the panels cannot load', async ({ page }) => {
  await openZip(page, labModel());
  await page.route(/core\.worker|-screen-|preview-pane/, (route) => route.abort());
  await page.reload();
  await expect(page.getByText(/could not be shown/).first()).toBeVisible();
  expect(await downloadZip(page)).toEqual(labModel());
});
