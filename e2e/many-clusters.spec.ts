import { expect, test } from '@playwright/test';
import { entriesFrom } from '../src/test-support/entries';
import { asRepository, labModel, withCopy } from '../src/test-support/lab-model';
import { writeZip } from '../src/transfer/zip/write-zip';
import { downloadZip, openSection } from './support/app';
import { button, field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { pick, zipFile } from './support/transfer';

const files = withCopy(withCopy(asRepository(labModel()), 'prod'), 'edge');

async function clustersWith(page, text) {
  const found = [...(await downloadZip(page))].filter(([, content]) => content.includes(text));
  return [...new Set(found.map(([path]) => path.split('/')[2]))].sort();
}

test('a form and a replacement reach many clusters, each as one undo step', async ({ page }) => {
  await page.goto('./');
  await pick(page, 'Open a zip', zipFile(writeZip(entriesFrom(Object.fromEntries(files)))));
  await button(page.getByRole('dialog'), /^lab/).click();
  await openSection(page, 'Kubelet');
  await type(page, 'Max pods', '63');
  await button(page, 'No other cluster').click();
  await page.getByRole('menuitemcheckbox', { name: 'All other clusters' }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Differs in edge, prod.')).toBeVisible();
  await expectAccessible(page, 'a form for many clusters');
  await type(page, 'Max pods', '64');
  expect(await clustersWith(page, 'max-pods: 64')).toEqual(['edge', 'lab', 'prod']);
  await button(page, 'Undo').click();
  await expect(field(page, 'Max pods')).toHaveValue('63');
  await button(page, 'Copy Max pods there').click();
  expect(await clustersWith(page, 'max-pods: 63')).toEqual(['edge', 'lab', 'prod']);

  await openSection(page, 'Docker');
  await expect(button(page, 'No other cluster')).toBeVisible();

  await openSection(page, 'Files');
  await field(page, 'Search in all files').fill('max-pods: 63');
  await field(page, 'Replace with').fill('max-pods: 90');
  await page.keyboard.press('Enter');
  await button(page.getByRole('dialog'), 'Replace').click();
  expect(await clustersWith(page, 'max-pods: 90')).toEqual(['edge', 'lab', 'prod']);
  await button(page, 'Undo').click();
  await expect(page.getByRole('listbox', { name: 'Search results' })).toContainText('max-pods: 63');
});
