import { expect, test } from '@playwright/test';
import { labModel } from '../src/test-support/lab-model';
import { downloadZip, openSection, openZip } from './support/app';
import { button } from './support/forms';
import { expectAccessible } from './support/look';

test('a Salt model moves to kubeadm with a report, and stays as it is', async ({ page }) => {
  await openZip(page, labModel());
  await openSection(page, 'Cluster');
  await button(page, 'Move to kubeadm…').scrollIntoViewIfNeeded();
  await button(page, 'Move to kubeadm…').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('a new cluster, not an upgrade in place');
  await dialog.getByText('The nodes run containerd, which has no such setting.').click();
  await expect(dialog.getByText('docker:host:options:bip')).toBeVisible();
  await expectAccessible(page, 'the report of a move');
  await button(dialog, 'Create the kubeadm model').click();
  await expect(page).toHaveTitle(/· lab-kubeadm ·/);
  const moved = await downloadZip(page);
  expect(moved.get('MIGRATION.md')).toContain('docker:host:options:bip');
  expect(moved.has('deploy/site.yml')).toBe(true);

  await page.goBack();
  await expect(button(page, 'Move to kubeadm…')).toBeVisible();
  expect(await downloadZip(page)).toEqual(labModel());
});
