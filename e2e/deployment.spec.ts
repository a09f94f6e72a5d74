import { expect, test } from '@playwright/test';
import { downloaded, downloadZip, downloadZipBytes, openZip, unzipModel, waitForCheck } from './support/app';
import { createCluster } from './support/wizard';

const isDeployment = ([path]) => path.startsWith('deploy/');

async function newDownload(page) {
  await createCluster(page, { name: 'east', target: 'kubeadm' });
  return downloadZipBytes(page);
}

test('the download holds deploy/, which is written anew when the zip is opened again', async ({ page }) => {
  const files = unzipModel(await newDownload(page));
  expect(files.get('deploy/inventory.yml')).toContain('node_name: cmp01');

  const removed = [...files.keys()].find((path) => path.startsWith('nodes/cmp01'));
  await openZip(
    page,
    new Map([...files, ['deploy/kubeconfig', 'a secret']].filter(([path]) => path !== removed)),
  );
  const again = await downloadZip(page);
  expect([...again.keys()].filter((path) => /cmp01|kubeconfig$/.test(path))).toEqual([]);
  expect(again.get('deploy/site.yml')).toBe(files.get('deploy/site.yml'));
});

test('says why deploy/ cannot be written, and still gives the model', async ({ page }) => {
  const files = [...unzipModel(await newDownload(page))].filter((file) => !isDeployment(file));
  const model = new Map([...files, ['deploy/site.yml', '[]\n']]);
  await openZip(page, model);
  await waitForCheck(page);
  await page.getByRole('button', { name: 'Download zip' }).click();
  await expect(page.getByRole('dialog', { name: 'The zip will lack deploy/' })).toContainText(
    'its own deploy/site.yml',
  );
  const zip = await downloaded(page, () => page.getByRole('button', { name: 'Download anyway' }).click());
  expect(unzipModel(zip)).toEqual(model);
});
