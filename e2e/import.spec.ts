import { expect, test } from '@playwright/test';
import { labModel } from '../src/test-support/lab-model';
import { downloadZip, openSection, openZip } from './support/app';
import { expectAccessible } from './support/look';

const sheet = `Hall B
Slot,Host,Role,IP,PXE IP,BMC,Notes
,Rack-A,,,,,
1,boss4,control,172.20.1.31,172.20.0.41,10.9.0.1,
2,boss5,,172.20.1.32,172.20.0.42,10.9.0.2,new disk
#3,w1,worker,172.20.1.33,172.20.0.43,10.9.0.3,
4,w2,",172.20.1.34,172.20.0.44,10.9.0.4,
5,w3,",172.20.1.350,172.20.0.45,10.9.0.5,
,Total,5,,,,`;

test('the import asks what is unclear, leads to a bad row, and keeps its work over Escape', async ({
  page,
}) => {
  await openZip(page, labModel());
  await openSection(page, 'Compute nodes');
  const dialog = page.getByRole('dialog');
  const text = dialog.getByRole('textbox', { name: 'Table' });
  const submit = dialog.getByRole('button', { name: /^Import/ });
  async function open() {
    await page.getByRole('button', { name: 'CSV', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Import CSV' }).click();
  }
  await open();
  await text.fill(sheet);
  await expect(dialog.getByRole('row', { name: /^9 Left out .*A total/ })).toBeVisible();
  await expect(dialog.getByLabel('Column BMC')).toHaveAccessibleDescription(/management controller/);
  await expect(submit).toBeDisabled();
  await expectAccessible(page, 'The import dialog');

  await dialog.getByLabel('Column PXE IP').selectOption('deploy_address');
  await dialog.getByLabel('An empty role is').selectOption('The same as above');
  await dialog.getByLabel('Take line 3 as').selectOption('Leave out');
  await dialog.getByLabel('Take line 6 as').selectOption('Compute node');
  await dialog
    .getByRole('row', { name: /^8 Error/ })
    .getByRole('button', { name: '8' })
    .click();
  await expect(text).toBeFocused();
  await page.keyboard.insertText('5,w3,",172.20.1.35,172.20.0.45,10.9.0.5,');

  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await open();
  await expect(text).toHaveValue(sheet.replace('.350', '.35'));
  await expect(dialog.getByText('Say whether the cluster already runs.')).toBeVisible();
  await expect(submit).toBeDisabled();
  await dialog.getByLabel('Cluster already runs').selectOption('yes');
  await submit.click();
  await expect(dialog.getByRole('alert')).toContainText(/one/);
  await dialog.getByLabel('Cluster already runs').selectOption('no');
  await dialog.getByRole('button', { name: 'Import 5 nodes', exact: true }).click();
  await expect(dialog).toBeHidden();

  const files = await downloadZip(page);
  const file = (hostname) => files.get(`nodes/_generated/${hostname}.lab.example.yml`);
  expect(file('boss5')).toContain('kubernetes.control');
  expect(file('w1')).toContain('172.20.0.43');
  expect(file('w3')).toContain('172.20.1.35');
  expect([file('rack-a'), file('total')]).toEqual([undefined, undefined]);
});
