import { expect, test } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { labModel } from '../src/test-support/lab-model';
import { downloadZip, openSection, openZip } from './support/app';
import { button } from './support/forms';
import { expectAccessible } from './support/look';

const folder = 'classes/cluster/lab';

test('a cluster is cloned onto other subnets with its binary files, kept over a reload, and removed', async ({
  page,
}) => {
  const files = labModel().set(`${folder}/ca.der`, '\0binary');
  const init = `${folder}/infra/init.yml`;
  files.set(init, files.get(init).replace('  _param:\n', '  _param:\n    ipmi_password: theirs\n'));
  await openZip(page, zipSync(Object.fromEntries([...files].map(([path, text]) => [path, strToU8(text)]))));
  await openSection(page, 'Cluster');
  await expect(button(page, 'Remove…')).toBeHidden();
  await button(page, 'Clone…').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Control subnet')).toHaveValue(/^172\.20\.(?!1\.)\d+\.0\/24$/);
  await dialog.getByLabel('Domain').fill('staging.lab.example');
  await dialog.getByLabel('Control subnet').fill('10.77.0.0/24');
  await expectAccessible(page, 'the clone dialog');
  await button(dialog, 'Clone').click();
  await expect(dialog).toContainText('another system checks them: ipmi_password');
  await dialog.getByText('Close', { exact: true }).click();
  await expect(page.getByRole('banner')).toContainText('Saved');

  await page.reload();
  await expect(page.getByLabel('Cluster name')).toHaveValue('lab-2');
  const cloned = await downloadZip(page);
  expect(cloned.get('nodes/_generated/ctl01.staging.lab.example.yml')).toContain(
    'single_address: 10.77.0.11',
  );
  expect(cloned.get(`${folder}-2/ca.der`)).toBe('\0binary');

  await button(page, 'Remove…').click();
  await button(dialog, 'Remove cluster').click();
  await expect(page.getByLabel('Cluster name')).toHaveValue('lab');
  expect(await downloadZip(page)).toEqual(files);
  await page.getByRole('banner').getByRole('button', { name: /^Undo/ }).click();
  await expect(page.getByLabel('Cluster name')).toHaveValue('lab-2');
  expect(await downloadZip(page)).toEqual(cloned);
});

test('adding a control node asks whether the cluster runs, and its long name shows whole', async ({
  page,
}) => {
  const hostname = 'frankfurt-hall-b-rack-12-control-node-04';
  await openZip(page, labModel());
  await openSection(page, 'Control nodes');
  await button(page, 'Add node').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Hostname').fill(hostname);
  await button(dialog, 'Add node').click();
  await expect(dialog).toContainText('Say whether the cluster already runs.');
  await dialog.getByLabel('Cluster already runs').selectOption('yes');
  await button(dialog, 'Add node').click();
  await expect(dialog).toContainText(`etcdctl member add ${hostname} http`);
  await expectAccessible(page, 'the steps to join etcd');
  await dialog.getByText('Close', { exact: true }).click();

  const cell = page.getByRole('textbox', { name: new RegExp(`^hostname of ${hostname}`, 'i') });
  expect(await cell.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  const own = (await downloadZip(page)).get(`${folder}/kubernetes/nodes/${hostname}.yml`);
  expect(own).toContain('ETCD_INITIAL_CLUSTER_STATE="existing"');
});

test('a new file stays out of a missing layer, and Review reverts a rename whole', async ({ page }) => {
  await openZip(page, new Map([...labModel()].filter(([path]) => !/^classes\/(system|service)/.test(path))));
  const show = (file) => page.goto(`${page.url().replace(/\/[a-z]+(\?.*)?$/, '')}/files?file=${file}`);
  const dialog = page.getByRole('dialog');
  await show('classes/system/etcd/server/cluster.yml');
  await expect(page.getByRole('treeitem', { name: /^cluster\.yml/, selected: true })).toBeVisible();
  await button(page, 'New file').click();
  await expect(dialog.getByLabel('Path')).toHaveValue(`${folder}/kubernetes/new.yml`);
  await dialog.getByLabel('Path').fill('classes/system/new.yml');
  await button(dialog, 'Create').click();
  await expect(dialog).toContainText('This model has no system layer of its own');
  await button(dialog, 'Cancel').click();

  await show(`${folder}/kubernetes/compute.yml`);
  await button(page, 'Rename or move').click();
  await dialog.getByLabel('Path').fill(`${folder}/kubernetes/worker.yml`);
  await button(dialog, 'Rename').click();
  await expect(dialog).toBeHidden();
  await openSection(page, 'Review');
  await page.getByRole('option', { name: /worker\.yml.*renamed/ }).click();
  await button(page, 'Revert this file').click();
  await expect(page.getByText('Nothing has changed')).toBeVisible();
});
