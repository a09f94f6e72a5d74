import { expect, test } from '@playwright/test';
import { downloadZip, openSection, openZip, sectionLink } from './support/app';
import { expectAccessible } from './support/look';
import { createCluster } from './support/wizard';

const part = (page, picture, name) => page.getByRole('group', { name: picture }).getByRole('link', { name });

test('the Overview draws the cluster, and each part opens its form', async ({ page }) => {
  await createCluster(page, { compute: 40, layout: 'bond-vlan' });
  const lanes = 'Nodes on their networks';
  await expect(page.getByRole('list', { name: 'Summary' })).toContainText(/Compute nodes\s*40/);
  await expect(part(page, lanes, /^Compute: 40 nodes/)).toHaveAccessibleName(
    /10\.20\.0\.21 to 10\.20\.0\.60 on the control network/,
  );
  await expect(part(page, 'Address ranges', /^Control network/)).toHaveAccessibleName(/46 of 254 addresses$/);
  await expectAccessible(page, 'Overview');

  await part(page, lanes, /^Control: ctl02/).press('Enter');
  await expect(sectionLink(page, 'Control nodes')).toHaveAttribute('aria-current', 'page');
  await expect(page).toHaveURL(/node=ctl02/);
  await page.goBack();
  await part(page, lanes, /^API VIP/)
    .getByText('API VIP', { exact: true })
    .click();
  await expect(page.locator('input:focus')).toHaveValue('10.20.0.10');
  for (const [name, value] of [
    [/^Deploy network/, '10.10.0.0/24'],
    [/^Services/, '10.254.0.0/16'],
    [/^Docker bridge/, '172.31.255.1/24'],
  ]) {
    await openSection(page, 'Overview');
    await part(page, 'Address ranges', name).click();
    await expect(page.locator('input:focus')).toHaveValue(value);
  }

  await openSection(page, 'Interfaces');
  await expect(part(page, /^Interfaces of/, /^bond0:/)).toHaveAccessibleName(/on eno1 and eno2/);
  await part(page, /^Interfaces of/, /^bond0\.20:/).click();
  await expect(page.getByRole('region', { name: 'bond0.20', exact: true })).toBeVisible();
});

test('the address map shows a pod range that covers the deploy network', async ({ page }) => {
  await createCluster(page);
  await expect(part(page, 'Address ranges', /^Pods/)).not.toHaveAccessibleName(/overlaps/);
  const files = [...(await downloadZip(page))].map(([path, text]) => [
    path,
    text.replace('10.128.0.0', '10.10.0.0'),
  ]);
  await openZip(page, new Map(files));
  await expect(
    page.getByText('Deploy network (10.10.0.0/24) and Pods (10.10.0.0/16) overlap.'),
  ).toBeVisible();
  await part(page, 'Address ranges', /^Pods.*overlaps/).click();
  await expect(sectionLink(page, 'Network engine')).toHaveAttribute('aria-current', 'page');
});
