import { expect, test } from '@playwright/test';
import { expectNoProblems, openSection } from './support/app';
import { addRow, answer, button, card, field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { expectText, previewPane, showPreview } from './support/monaco';
import { createCluster } from './support/wizard';

test('an IPv6-only cluster is made in the wizard, drawn, and readdressed', async ({ page }) => {
  await page.goto('./#/new');
  await page.getByRole('radio', { name: 'IPv6', exact: true }).check();
  await type(page, 'Control network', '10.20.0.0/24');
  await expect(field(page, 'Control network')).toHaveAccessibleDescription(/such as fd00:20::\/64/);
  await field(page, 'Control network').fill('2001:db8:aa:20::/64');
  await expect(card(page, 'What you get')).toContainText('2001:db8:aa:20::11');
  await button(page, 'Create cluster').click();

  await expect(page.getByRole('link', { name: /^API VIP: \[2001:db8:aa:20::10\]:8443/ })).toBeVisible();
  await expect(page.getByRole('link', { name: /^Control network.* 7 of 2⁶⁴ addresses/ })).toBeVisible();
  await openSection(page, 'Compute nodes');
  await type(page, 'control address of cmp01', '2001:DB8:AA:20::00FF');
  await expect(field(page, 'control address of cmp01')).toHaveValue('2001:db8:aa:20::ff');
  await expectNoProblems(page);
});

test('a cluster is made dual-stack, and gets a GPU pool in one form', async ({ page }) => {
  await createCluster(page, { target: 'kubeadm' });
  await openSection(page, 'Cluster');
  await answer(page, 'Make dual-stack', { 'Pod range': 'fd00:77::/56' });
  await expect(field(page, 'Service range, IPv6')).toHaveValue('fd00:254::/112');

  await openSection(page, 'Compute nodes');
  await expect(field(page, 'control IPv6 address of cmp02')).toHaveValue('fd00:20::22');
  await page.getByRole('checkbox', { name: /cmp02/ }).check();
  await button(page, 'Assign to group').click();
  await page.getByRole('menuitem', { name: /^New group/ }).click();
  await field(page.getByRole('dialog'), 'Name').fill('gpu');
  await button(page, 'Add group').click();
  await page.getByRole('tab', { name: 'Groups' }).click();
  await button(page, 'gpu').click();

  await addRow(page, 'label', 'example.org/gpu=a100');
  await addRow(page, 'taint', 'example.org/gpu=true:NoSchedule');
  await expectText(previewPane(page)).toContain('example.org/gpu=a100');
  await type(page, 'NIC ens4', 'enp65s0f0');
  await showPreview(page, { view: '/etc/netplan/60-cluster-model.yaml' });
  await expectText(previewPane(page)).toContain('enp65s0f0');
  await expectAccessible(page, 'a pool’s form');
  await expectNoProblems(page);

  await openSection(page, 'Cluster');
  await answer(page, 'Back to IPv4 only', {});
  await expect(button(page, 'Make dual-stack')).toBeVisible();
  await expectNoProblems(page);
});
