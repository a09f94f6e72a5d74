import { expect, test } from '@playwright/test';
import { downloadZip, expectNoProblems, openSection, sectionLink } from './support/app';
import { addRow, button, card, chooseScope, field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { expectText, previewPane } from './support/monaco';
import { createCluster } from './support/wizard';

const part = (page, picture, name) =>
  page.getByRole('group', { name: picture, exact: true }).getByRole('link', { name });

/** Opens a dialog, fills its fields by their labels, and confirms. */
async function fillIn(page, opener, confirm, answers) {
  await button(page, opener).click();
  const dialog = page.getByRole('dialog');
  for (const [label, text] of Object.entries(answers)) {
    if (label === 'Rack' || label === 'Group') await field(dialog, label).selectOption(text);
    else await field(dialog, label).fill(text);
  }
  await button(dialog, confirm).click();
  await expect(dialog).toBeHidden();
}

async function moveToRack(page, hostname, rack) {
  const selected = page.getByRole('checkbox', { name: `Select ${hostname}` });
  await selected.check();
  await button(page, 'Move to rack').click();
  await page.getByRole('menuitem', { name: rack, exact: true }).click();
}

test('a site of three racks and 60 nodes with a GPU pool is built by the forms alone', async ({ page }) => {
  test.slow();
  await createCluster(page, { target: 'kubeadm', compute: 1, layout: 'bond-vlan' });
  await openSection(page, 'Racks');
  await fillIn(page, 'New rack', 'Add rack', {});
  await fillIn(page, 'New rack', 'Add rack', {});
  await fillIn(page, 'New rack', 'Add rack', { 'Control subnet': '10.20.30.0/24' });
  const control = card(page, 'Rack r3').getByRole('group', { name: 'Control network' });
  await type(control, 'Gateway', '10.20.30.254');
  await type(control, 'VLAN', '130');
  await expectAccessible(page, 'the racks');

  await openSection(page, 'Control nodes');
  await moveToRack(page, 'ctl01', 'r1');
  await expect(page.getByRole('dialog')).toContainText('its own HAProxy on the loopback');
  await button(page, 'Make the change').click();
  await expect(field(page, 'control address of ctl01')).toHaveValue('10.20.1.11');
  await page.getByRole('checkbox', { name: 'Select ctl01' }).uncheck();
  await moveToRack(page, 'ctl02', 'r2');
  await page.getByRole('checkbox', { name: 'Select ctl02' }).uncheck();
  await moveToRack(page, 'ctl03', 'r3');
  await expect(field(page, 'control address of ctl03')).toHaveValue('10.20.30.11');

  await openSection(page, 'Compute nodes');
  await moveToRack(page, 'cmp01', 'r1');
  await expect(field(page, 'control address of cmp01')).toHaveValue('10.20.1.21');
  await page.getByRole('tab', { name: 'Groups' }).click();
  await fillIn(page, 'New group', 'Add group', { Name: 'gpu' });
  await page.getByRole('tab', { name: 'Nodes', exact: true }).click();
  for (const [Rack, count] of [
    ['r1', '18'],
    ['r2', '19'],
    ['r3', '11'],
  ])
    await fillIn(page, 'Add many', 'Add nodes', { Rack, 'Number of nodes': count });
  const pool = {
    'Name pattern': 'gpu##',
    'First number': '1',
    'Number of nodes': '8',
    Rack: 'r3',
    Group: 'gpu',
  };
  await fillIn(page, 'Add many', 'Add nodes', pool);

  await page.getByRole('tab', { name: 'Groups' }).click();
  await button(page, 'gpu').click();
  await addRow(page, 'label', 'example.org/gpu=a100');
  await addRow(page, 'taint', 'example.org/gpu=true:NoSchedule');
  await expectText(previewPane(page)).toContain('topology.kubernetes.io/zone=r3,example.org/gpu=a100');
  await openSection(page, 'Kubelet');
  await chooseScope(page, 'Rack r2');
  await type(page, 'Max pods', '64');
  await expectText(previewPane(page)).toContain('maxPods: 64');
  await expectNoProblems(page);

  await openSection(page, 'Racks');
  await expectText(previewPane(page)).toMatch(/addresses:\s+- 10\.20\.1\./);

  await openSection(page, 'Overview');
  for (const rack of ['r1', 'r2', 'r3'])
    await expect(part(page, 'Racks', `Rack ${rack}: 20 nodes`)).toBeVisible();
  await expect(part(page, 'Racks', 'Rack r3, Compute gpu')).toHaveAccessibleName(/8 nodes, gpu01–gpu08/);
  await expectAccessible(page, 'the Overview of racks');
  await part(page, 'Address ranges', /^Control, r3: 10\.20\.30\.0\/24, 21 of 254/).click();
  await expect(field(control, 'VLAN')).toHaveValue('130');
  await expectText(previewPane(page)).toMatch(
    /bond0\.130:[^]*10\.20\.30\.11\/24[^]*to: 10\.20\.1\.0\/24\s+via: 10\.20\.30\.254/,
  );
});

test('the wizard starts from a spreadsheet, and names the line that it cannot take', async ({ page }) => {
  const table = [
    'Name;Role;Rack;IP Address;labels;Serial',
    'm1.dc.example.org;control;A;10.7.1.11/24;;S1',
    'w1.dc.example.org;compute;A;10.7.1.21/24;;S2',
    'w2.dc.example.org;compute;B;10.128.2.21/24;disk=ssd;S3',
  ].join('\r\n');
  await page.goto('./#/new');
  await button(page, 'Paste cells').click();
  await field(page, 'Table').fill(table.replace('10.7.1.21', '10.7.1.11'));
  const summary = card(page, 'What you get');
  await expect(summary).toContainText('Line 3: 10.7.1.11 is taken by m1.');
  await expect(button(page, 'Create cluster')).toBeDisabled();

  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'site.csv', mimeType: 'text/csv', buffer: Buffer.from(table) });
  await expect(summary).toContainText(
    /1 control, 2 compute.*Rack b1 node10\.128\.2\.0\/24.*“Serial” is left out/,
  );
  await expect(field(page, 'Domain')).toHaveValue('dc.example.org');
  await expect(field(page, 'Pod range')).toHaveValue('10.129.0.0/16');
  await expect(page.getByRole('radio', { name: 'Single NIC' })).toBeChecked();
  await expectAccessible(page, 'the wizard with a table');
  await button(page, 'Create cluster').click();

  await expect(part(page, 'Racks', 'Rack b: 1 node')).toBeVisible();
  await expectNoProblems(page);
  await page.setViewportSize({ width: 1024, height: 640 });
  await expect(sectionLink(page, 'Operations')).toBeInViewport({ ratio: 1 });
  await openSection(page, 'Control nodes');
  await field(page, 'Hostname of m1').focus();
  await openSection(page, 'Compute nodes');
  await expect(page.getByRole('cell', { name: 'b', exact: true })).toBeInViewport({ ratio: 1 });
  await expectText(previewPane(page)).toContain('name: w1');
  expect((await downloadZip(page)).get('classes/cluster/demo/kubernetes/nodes/w2.yml')).toContain(
    'disk: ssd',
  );
});
