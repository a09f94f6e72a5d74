import { expect, test } from '@playwright/test';
import {
  downloadZip,
  openSection,
  openZip,
  problemsButton,
  sectionLink,
  undo,
  waitForCheck,
} from './support/app';
import { expectAccessible } from './support/look';
import { createCluster } from './support/wizard';

const cluster = 'classes/cluster/demo/';

async function openWithSlips(page, slips) {
  await createCluster(page, { name: 'demo' });
  const clean = await downloadZip(page);
  const files = new Map(clean);
  for (const [file, old, text] of slips)
    files.set(cluster + file, files.get(cluster + file).replace(old, text));
  await openZip(page, files);
  await waitForCheck(page);
  await problemsButton(page).click();
  return { clean, panel: page.getByRole('region', { name: 'Problems' }) };
}

test('a finding shows in four places, and its fix empties the panel in one undo step', async ({ page }) => {
  const { clean, panel } = await openWithSlips(page, [
    ['kubernetes/common.yml', 'bip: 172.31.255.1', 'bip: 172.31.255.0'],
  ]);
  const message = /bip 172\.31\.255\.0\/24 is the network address/;
  await expect(panel.getByRole('listitem')).toHaveText([message]);
  await expect(panel.getByRole('listitem')).toContainText('5 nodes');
  await expect(sectionLink(page, 'Docker')).toContainText('1');
  await openSection(page, 'Docker');
  await expect(page.locator('#screen').getByText(message)).toBeVisible();
  await panel.getByRole('button', { name: /common\.yml:\d+/ }).click();
  await expect(page.locator('.monaco-editor .squiggly-error')).toBeVisible();

  await panel.getByRole('button', { name: message }).click();
  await expect(panel).toContainText('belong to no host');
  await expectAccessible(page, 'the Problems panel');

  await panel.getByRole('button', { name: 'Fix: Change it to 172.31.255.1/24' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('.monaco-editor').getByText('172.31.255.1/24').first()).toBeVisible();
  await dialog.getByRole('button', { name: 'Apply fix' }).click();
  await expect(panel.getByText('No problems')).toBeVisible();
  await expect(panel).toBeFocused();
  expect(await downloadZip(page)).toEqual(clean);

  await undo(page);
  await expect(panel.getByRole('listitem')).toHaveText([message]);
});

test('findings are filtered, silenced, and fixed together', async ({ page }) => {
  const { panel } = await openWithSlips(page, [
    ['kubernetes/compute.yml', 'proto: static', 'proto: Static'],
    ['kubernetes/control.yml', 'enabled: true', "enabled: 'true'"],
    ['infra/secrets.yml', /admin_password: .*/, 'admin_password: changeme'],
  ]);
  const rows = panel.getByRole('listitem');
  await expect(rows).toHaveText([/Static/, /anyone can guess/, /not a boolean/]);
  await panel.getByText('1 error').click();
  await expect(rows).toHaveText([/Static/]);
  await panel.getByRole('searchbox').fill('placeholder');
  await panel.getByRole('button', { name: 'Show all' }).click();

  await panel.getByRole('button', { name: /anyone can guess/ }).click();
  await panel.getByRole('button', { name: 'Silence on this line' }).click();
  await expect(rows).toHaveText([/Static/, /not a boolean/]);
  await panel.getByRole('button', { name: 'Apply 2 safe fixes…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Apply fix' }).click();
  await expect(panel.getByText('No problems')).toBeVisible();
  expect((await downloadZip(page)).get(`${cluster}infra/secrets.yml`)).toContain(
    'changeme  # cluster-model: ignore placeholder-secret',
  );
});

test('a password that YAML misreads is found and quoted, and never shown', async ({ page }) => {
  const { panel } = await openWithSlips(page, [
    ['infra/secrets.yml', /initial_token: .*/, 'initial_token: *Xk29'],
  ]);
  await expect(panel.getByRole('listitem')).toHaveText([/etcd_initial_token cannot be read/]);
  await panel.getByRole('button', { name: /^Fix: / }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('.monaco-editor').getByText('etcd_initial_token').first()).toBeVisible();
  await expect(page.locator('body')).not.toContainText('Xk29');
  await page.screenshot({ path: '/tmp/fixes/shot.png' });
  await dialog.getByRole('button', { name: 'Apply fix' }).click();
  await expect(panel.getByText('No problems')).toBeVisible();
  expect((await downloadZip(page)).get(`${cluster}infra/secrets.yml`)).toContain("initial_token: '*Xk29'");
});

test('one cause shows once, after the errors, with its places under it', async ({ page }) => {
  const { panel } = await openWithSlips(page, [
    ['infra/secrets.yml', /(kubernetes_(admin|kubelet|dns)_token): .*/g, '$1: changeme'],
    ['kubernetes/compute.yml', 'proto: static', 'proto: Static'],
  ]);
  const rows = panel.getByRole('listitem');
  await expect(rows).toHaveText([/Static/, /and 2 more like it/]);
  await panel.getByRole('button', { name: /anyone can guess/ }).click();
  await expect(rows).toHaveText([/Static/, /anyone can guess/, /_token/, /_token/, /_token/]);
  await expectAccessible(page, 'a cause with its places');

  await rows
    .filter({ hasText: 'kubernetes_dns_token' })
    .getByRole('button', { name: /^Fix: / })
    .click();
  await page.getByRole('dialog').getByRole('button', { name: 'Apply fix' }).click();
  await expect(rows).toHaveText([/Static/, /_token is commonly used/, /_token is commonly used/]);
});
