import { expect, test } from '@playwright/test';
import { asRepository, labModel } from '../src/test-support/lab-model';
import { sectionNames, sections } from '../src/ui/route/sections';
import { openSection, openZip, problemsButton, waitForCheck } from './support/app';
import { expectAccessible } from './support/look';
import { createCluster } from './support/wizard';

// Those of a Salt model.
const labels = sectionNames
  .filter((name) => !['operations', 'machines', 'bgp'].includes(name) && !sections[name].parent)
  .map((name) => (name === 'docker' ? 'Docker' : sections[name].label));
const screensPerTest = 4;

for (let first = 0; first < labels.length; first += screensPerTest) {
  const screens = labels.slice(first, first + screensPerTest);
  test(`axe finds nothing on a new cluster’s ${screens.join(', ')}, light or dark`, async ({ page }) => {
    await createCluster(page, { layout: 'bond-vlan' });
    for (const label of screens) {
      await openSection(page, label);
      await expect(page.getByRole('heading', { level: 1, name: label })).toBeAttached();
      await expectAccessible(page, label);
    }
  });
}

test('axe finds nothing in the wizard, the palette and the start screen, light or dark', async ({ page }) => {
  await page.goto('./#/new');
  await expect(page.getByRole('button', { name: 'Create cluster' })).toBeVisible();
  await expectAccessible(page, 'The wizard');
  await createCluster(page, { layout: 'bond-vlan' });
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: /ctl01/ }).first()).toBeAttached();
  await expectAccessible(page, 'The command palette');
  await page.getByRole('option', { name: 'All models' }).click();
  await expect(page.getByRole('link', { name: /demo/ })).toBeVisible();
  await expectAccessible(page, 'The start screen');
});

test('axe finds nothing where there are banners and problems', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 720 });
  const files = asRepository(labModel());
  const file = 'classes/cluster/lab/kubernetes/compute.yml';
  await openZip(page, new Map(files).set(file, `${files.get(file)}\nparamters: {}\n`));
  await openSection(page, 'Interfaces');
  await waitForCheck(page);
  await problemsButton(page).click();
  await expect(page.getByText('paramters').first()).toBeVisible();
  await expectAccessible(page, 'Interfaces, with problems');
});
