import { expect, test } from '@playwright/test';
import { openSection } from './support/app';
import { answer, button, card, field, type } from './support/forms';
import { createCluster } from './support/wizard';

test('a smaller subnet shows what cannot keep its place, and asks', async ({ page }) => {
  await createCluster(page);
  await openSection(page, 'Cluster');
  const network = page.getByRole('group', { name: 'Control network' });
  const dialog = page.getByRole('dialog');
  await type(network, 'Gateway', '10.20.0.254');
  await type(network, 'Subnet', '10.20.0.0/25');
  await expect(dialog).toContainText('The gateway cannot keep its place: 10.20.0.254 becomes 10.20.0.126.');
  await button(dialog, 'Cancel').click();
  await expect(field(network, 'Subnet')).toHaveValue('10.20.0.0/24');
  await expect(field(network, 'Gateway')).toHaveValue('10.20.0.254');

  await type(network, 'Subnet', '10.20.0.0/25');
  await button(dialog, 'Make the change').click();
  await expect(field(network, 'Gateway')).toHaveValue('10.20.0.126');

  await type(network, 'Subnet', '127.0.0.0/24');
  await expect(network).toContainText('Hosts cannot use these addresses');
});

test('a removed bond gives its address back, and a removed NIC asks first', async ({ page }) => {
  await createCluster(page);
  await openSection(page, 'Interfaces');
  await answer(page, 'Add bond', { 'NIC 1': 'ens5', 'NIC 2': 'ens4' });
  await page.getByRole('tab', { name: 'bond0' }).click();
  await button(page, 'Remove bond0').click();
  await expect(field(page.getByRole('dialog'), 'NIC that takes over')).toHaveValue('ens4');
  await button(page.getByRole('dialog'), 'Remove bond0').click();
  await page.getByRole('tab', { name: 'ens4' }).click();
  await expect(field(card(page, 'ens4'), 'Addressing')).toHaveValue('static');

  await button(page, 'Remove ens4').click();
  await expect(page.getByRole('dialog')).toContainText(/With ens4 go: its address.*The VIP needs an address/);
  await button(page.getByRole('dialog'), 'Cancel').click();
  await expect(page.getByRole('tab', { name: 'ens4' })).toBeVisible();
});
