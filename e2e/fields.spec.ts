import { expect, test } from '@playwright/test';
import { changedLines } from '../src/test-support/changed-lines';
import { labModel } from '../src/test-support/lab-model';
import { downloadZip, openSection, openZip, undo } from './support/app';
import { addRow, button, chooseScope, field, type } from './support/forms';
import { expectText, openFile, pickNode, replaceText, showPreview } from './support/monaco';
import { createCluster } from './support/wizard';

const bip = 'Bridge address (bip)';

async function openLab(page, section) {
  await openZip(page, labModel());
  await openSection(page, section);
}

test('typing is never garbled by the worker’s replies', async ({ page }) => {
  await openLab(page, 'Docker');
  const preview = await showPreview(page, { view: '/etc/docker/daemon.json' });
  const driver = field(page, 'Storage driver');
  let typed = '';
  // Pauses around the commit's delay, so that replies arrive between keys.
  for (const [index, word] of ['abcde', 'fghij', 'klmno', 'pqrst', 'uvwxyz'].entries()) {
    await driver.pressSequentially(word, { delay: 5 });
    typed += word;
    await page.waitForTimeout(340 + index * 15);
    expect(await driver.inputValue()).toBe(typed);
  }
  await expectText(preview).toContain('"storage-driver": "abcdefghijklmnopqrstuvwxyz"');
  await expect(driver).toHaveValue(typed);
  await expect(driver).toBeFocused();
});

test('an invalid field keeps its text and stays out of the model, while a valid draft gets in', async ({
  page,
}) => {
  await openLab(page, 'Docker');
  await type(page, bip, '172.30.0.0/24');
  await expect(field(page, bip)).toHaveAccessibleDescription(/Type 172.30.0.1\/24/);
  await addRow(page, 'option', 'mtu', '1450');
  await expect(field(page, 'Option 1 value')).toHaveAccessibleDescription(/drops a number/);
  await field(page, 'Storage driver').fill('zfs');
  expect(changedLines(labModel(), await downloadZip(page))).toEqual({
    'kubernetes/compute.yml': ['+storage-driver: zfs'],
  });
  await openSection(page, 'Kubelet');
  await openSection(page, 'Docker');
  await expect(field(page, bip)).toHaveValue('172.30.0.0/24');
  await expect(field(page, bip)).toHaveAccessibleDescription(/Type 172.30.0.1\/24/);

  await undo(page);
  await expect(field(page, 'Storage driver')).toHaveValue('');
  await field(page, bip).press('Escape');
  await expect(field(page, bip)).toHaveValue('172.31.255.1/24');
});

test('a value on the way to a refused or invalid one does not stay in the model', async ({ page }) => {
  await openLab(page, 'Docker');
  const preview = await showPreview(page, { view: '/etc/docker/daemon.json' });
  await addRow(page, 'option', 'data-root', '/srv');
  await button(page, 'Add option').click();
  await page.keyboard.type('max-concurrent-uploads');
  await page.keyboard.press('Tab');
  await page.keyboard.type('1');
  await expectText(preview).toContain('"max-concurrent-uploads": 1');
  await page.keyboard.type('0');
  await expect(field(page, 'Option 2 value')).toHaveAccessibleDescription(/drops a number/);
  await expectText(preview).not.toContain('max-concurrent-uploads');

  await field(page, 'Storage driver').pressSequentially('zfs');
  await expectText(preview).toContain('zfs');
  await page.keyboard.type(' x');
  await expectText(preview).not.toContain('zfs');
  await expect(field(page, 'Storage driver')).toHaveValue('zfs x');
  await undo(page);
  await expectText(preview).not.toContain('data-root');
});

test('the kubelet’s limits are fields, and a flag may be typed with its dashes', async ({ page }) => {
  await openLab(page, 'Kubelet');
  const preview = await showPreview(page, { node: 'ctl01', view: '/etc/default/kubelet' });
  await addRow(page, 'flag', '--max-pods', '150');
  await expect(field(page, 'Max pods')).toHaveValue('150');
  await type(page, 'Free memory', '500Mi');
  await expectText(preview).toContain('--eviction-hard=memory.available<500Mi,nodefs.available<10%');
  await chooseScope(page, 'Control nodes');
  await type(page, 'Max pods', '50');
  await expectText(preview).toContain('--max-pods=50');
  await button(page, 'Reset Max pods').click();
  await expectText(preview).toContain('--max-pods=150');
});

test('a draft goes to the scope that it was typed in, shows as an override, and can be reset', async ({
  page,
}) => {
  await openLab(page, 'Docker');
  await chooseScope(page, 'One node');
  await pickNode(page.getByRole('main'), 'ctl02', /^Node to edit/);
  await expect(field(page, bip)).toHaveAccessibleDescription(/Inherited from kubernetes\/compute.yml:8/);
  await field(page, bip).fill('172.30.0.1/24');
  await chooseScope(page, 'Whole cluster');
  await expect(field(page, bip)).toHaveAccessibleDescription(/A later class changes this for ctl02/);
  await expect(field(page, bip)).toHaveValue('172.31.255.1/24');

  await page.goBack();
  await expect(field(page, bip)).toHaveValue('172.30.0.1/24');
  await button(page, `Reset ${bip}`).click();
  await expect(field(page, bip)).toHaveValue('172.31.255.1/24');
  expect(changedLines(labModel(), await downloadZip(page))).toEqual({});
});

test('a syntax error locks the fields of its file, which keep their last values', async ({ page }) => {
  await openLab(page, 'Docker');
  await expect(field(page, bip)).toBeEnabled();
  const editor = await openFile(page, 'classes/cluster/lab/kubernetes/compute.yml');
  await replaceText(editor, '  docker:', '  docker: a: b');
  await openSection(page, 'Docker');
  await expect(field(page, bip)).toBeDisabled();
  await expect(field(page, bip)).toHaveValue('172.31.255.1/24');
  await expect(field(page, bip)).toHaveAccessibleDescription(/Locked until the syntax error/);
  await undo(page);
  await expect(field(page, bip)).toBeEnabled();
});

test('a link to a pillar key focuses its field, and a finding shows there', async ({ page }) => {
  await openLab(page, 'Overview');
  await page.goto(
    page
      .url()
      .replace(/overview.*/, 'interfaces?node=cfg01.lab.example&field=linux:network:interface:ens4:gateway'),
  );
  await expect(field(page, 'Gateway')).toBeFocused();
  await expect(field(page, 'Applies to')).toHaveValue('role:master');
  await expect(page.getByRole('tab', { name: 'ens4' })).toHaveAttribute('aria-selected', 'true');
  await type(page, 'Gateway', '192.0.2.1');
  await expect(field(page, 'Gateway')).toHaveAccessibleDescription(/192\.0\.2\.1/);
});

test('the focus stays in the form when its interface is renamed', async ({ page }) => {
  await createCluster(page);
  await openSection(page, 'Interfaces');
  await page.getByLabel('Device name', { exact: true }).fill('eno1');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('tab', { name: 'eno1', selected: true })).toBeVisible();
  await expect(page.getByLabel('Addressing', { exact: true })).toBeFocused();
  await page.getByRole('tab', { name: 'ens4' }).click();
  await expect(page.getByLabel('Device name', { exact: true })).toHaveValue('ens4');
});
