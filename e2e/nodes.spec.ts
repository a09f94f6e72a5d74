import { expect, test } from '@playwright/test';
import { labModel } from '../src/test-support/lab-model';
import { hasRealReclass, realInventory } from '../src/test-support/real-reclass';
import { downloaded, downloadZip, openSection, openZip } from './support/app';
import { button } from './support/forms';
import { expectAccessible } from './support/look';
import { previewPane } from './support/monaco';
import { createCluster } from './support/wizard';

const cell = (page, label) => page.getByRole('textbox', { name: label, exact: true });

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function submit(page, label) {
  await button(page.getByRole('dialog'), label).click();
  await expect(page.getByRole('dialog')).toBeHidden({ timeout: 30_000 });
}

test('200 imported nodes on a bond with VLANs, one overridden, make a zip that real reclass accepts', async ({
  page,
}) => {
  test.skip(!hasRealReclass());
  await createCluster(page, {
    name: 'big',
    layout: 'bond-vlan',
    compute: 0,
    controlNetwork: '10.20.0.0/23',
    deployNetwork: '10.10.0.0/23',
  });
  await openSection(page, 'Compute nodes');
  await choose(page, 'CSV', 'Import CSV');
  const rows = Array.from(
    { length: 200 },
    (_, index) => `m${index + 1};10.20.1.${index + 1};10.10.1.${index + 1}`,
  );
  const csv = ['\ufeffHall B', '', 'Host name;Control IP;Deploy IP', ...rows, 'm201;10.20.1.1;'].join('\r\n');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a CSV file…').click();
  await (
    await chooser
  ).setFiles({ name: 'nodes.csv', mimeType: 'text/csv', buffer: Buffer.from(csv, 'utf16le') });
  await expect(page.getByRole('row', { name: /204 Error m201 10.20.1.1 is taken by m1/ })).toBeVisible();
  await submit(page, 'Import 200 nodes, skip 1');

  const table = page.getByRole('table', { name: 'Compute nodes' });
  await expect(table).toHaveAttribute('aria-rowcount', '201');
  expect(await table.getByRole('row').count()).toBeLessThan(60);
  await page.getByRole('searchbox', { name: 'Search nodes' }).fill('10.20.1.150');
  await choose(page, 'Actions for m150', 'Override: Docker');
  await page.getByLabel('Bridge address (bip)', { exact: true }).fill('172.30.0.1/24');
  await openSection(page, 'Compute nodes');
  await expect(table.getByRole('button', { name: 'Docker' })).toBeInViewport();

  const nodes = realInventory(await downloadZip(page));
  const pillar = (hostname) => nodes[`${hostname}.big.local`].parameters;
  const vlans = Object.values(pillar('m200').linux.network.interface).filter((each) => each.type === 'vlan');
  expect(Object.keys(nodes)).toHaveLength(204);
  expect(vlans.map((vlan) => vlan.address)).toContain('10.20.1.200');
  expect(pillar('m150').docker.host.options.bip).toBe('172.30.0.1/24');
  expect(pillar('m151').docker.host.options.bip).not.toBe('172.30.0.1/24');
});

test('control nodes are added, renamed, readdressed and removed in the table', async ({ page }) => {
  test.skip(!hasRealReclass());
  await openZip(page, labModel());
  await openSection(page, 'Control nodes');
  await button(page, 'Add node').click();
  await expect(page.getByRole('dialog').getByLabel('Control address')).toHaveValue('172.20.1.14');
  await page.getByLabel('Cluster already runs').selectOption('no');
  await submit(page, 'Add node');

  const address = cell(page, 'control address of ctl04');
  await address.fill('172.20.1.11');
  await address.press('Enter');
  await expect(address).toHaveAccessibleDescription(/172.20.1.11 is taken by ctl01/);
  await expect(address).toHaveValue('172.20.1.11');
  await expectAccessible(page, 'a refused cell');
  await address.press('Escape');
  await expect(address).toHaveValue('172.20.1.14');

  await address.press('ArrowUp');
  await expect(cell(page, 'control address of ctl03')).toBeFocused();
  await cell(page, 'Hostname of ctl03').fill('boss');
  await page.keyboard.press('Tab');
  await expect(cell(page, 'control address of boss')).toBeFocused();
  await cell(page, 'control address of boss').fill('172.20.1.33');
  await choose(page, 'Actions for ctl02', 'Remove');
  await submit(page, 'Remove');

  const { members } = realInventory(await downloadZip(page))['boss.lab.example'].parameters.etcd.server;
  expect(members.map(({ name, host }) => `${name} ${host}`)).toEqual([
    'ctl01 172.20.1.11',
    'boss 172.20.1.33',
    'ctl04 172.20.1.14',
  ]);
});

test('a refused cell outlasts other screens, is named by a download, and is judged again', async ({
  page,
}) => {
  await createCluster(page);
  await openSection(page, 'Compute nodes');
  const [first, second] = ['cmp01', 'cmp02'].map((name) => cell(page, `control address of ${name}`));
  await first.fill('10.20.0.22');
  await downloadZip(page);
  await expect(page.getByText(/The download lacks .*: control address of cmp01\./)).toBeVisible();
  await openSection(page, 'Docker');
  await openSection(page, 'Compute nodes');
  await expect(first).toHaveAccessibleDescription(/10.20.0.22 is taken by cmp02/);

  await second.fill('10.20.0.99');
  await second.press('Enter');
  await expect(first).toHaveAccessibleDescription(/can be taken now/);
  await first.press('Enter');
  expect((await downloadZip(page)).get('nodes/_generated/cmp01.demo.local.yml')).toContain('10.20.0.22');
});

test('an edited row keeps its place in a sorted table, and its node does not follow to another role’s form', async ({
  page,
}) => {
  await createCluster(page, { compute: 4 });
  await openSection(page, 'Compute nodes');
  await button(page, 'Control address').click();
  await cell(page, 'control address of cmp02').fill('10.20.0.99');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowDown');
  await cell(page, 'Hostname of cmp03').fill('aaa');
  await page.keyboard.press('Enter');
  await expect(cell(page, 'Hostname of aaa')).toBeFocused();
  const hostnames = () =>
    page.getByRole('textbox', { name: /^Hostname of/ }).evaluateAll((all) => all.map(({ value }) => value));
  expect(await hostnames()).toEqual(['cmp01', 'cmp02', 'aaa', 'cmp04']);
  await button(page, 'Control address').click();
  await expect.poll(hostnames).toEqual(['cmp02', 'cmp04', 'aaa', 'cmp01']);

  await cell(page, 'Hostname of cmp04').click();
  const previewed = previewPane(page).getByRole('button', { name: /^Node/ });
  await expect(previewed).toContainText('cmp04');
  await openSection(page, 'Interfaces');
  await expect(previewed).toContainText('ctl01');
});

test('many compute nodes are added, sorted, grouped, exported and removed, and the cluster is cloned', async ({
  page,
}) => {
  await openZip(page, labModel());
  await openSection(page, 'Compute nodes');
  await button(page, 'Add many').click();
  await page.getByLabel('Name pattern').fill('gpu#');
  await page.getByLabel('Number of nodes').fill('3');
  await page.getByLabel('Control addresses').fill('172.20.1.50');
  await expect(page.getByRole('dialog')).toContainText('Last: gpu6, control 172.20.1.52');
  await submit(page, 'Add nodes');

  await button(page, 'Control address').click();
  await expect(page.getByRole('textbox', { name: /^Hostname of/ }).first()).toHaveValue('gpu4');
  await page.getByLabel('Select gpu4').click();
  await page.getByLabel('Select gpu6').click({ modifiers: ['Shift'] });
  await choose(page, 'Assign to group', 'New group');
  await page.getByRole('dialog').getByLabel('Name').fill('gpu');
  await submit(page, 'Add group');
  const csv = await downloaded(page, () => choose(page, 'CSV', 'Export CSV'));
  expect(String(csv)).toContain('gpu5,compute,172.20.1.51,172.20.0.105,gpu,,,172.20.0.1,,,\r\n');

  await button(page, 'Remove').click();
  await submit(page, 'Remove');
  await expect(page.getByRole('textbox', { name: /^Hostname of/ })).toHaveCount(3);

  await page.getByRole('tab', { name: 'Self-registration' }).click();
  await page.getByLabel('Hostname to try').fill('auto7');
  await expect(page.getByText('No rule gives auto7 a class')).toBeVisible();
  await button(page, 'Add rule').click();
  await page.getByLabel('Hostname starts with').fill('auto');
  await page.getByRole('dialog').getByLabel('Group').selectOption('gpu');
  await submit(page, 'Add rule');
  await expect(page.getByRole('tabpanel').locator('pre').first()).toContainText(
    'cluster.lab.kubernetes.groups.gpu',
  );
  await expectAccessible(page, 'self-registration');

  await openSection(page, 'Cluster');
  await button(page, 'Clone…').click();
  await submit(page, 'Clone');
  await expect(page.getByLabel('Cluster name')).toHaveValue('lab-2');
  const clone = (await downloadZip(page)).get('nodes/_generated/cmp01.lab-2.example.yml');
  expect(clone).toContain('- cluster.lab-2.kubernetes.compute');
});
