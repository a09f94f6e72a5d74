import { expect, test } from '@playwright/test';
import { downloaded, sectionLink, unzipModel } from './support/app';
import { expectText, fileEditor, previewPane } from './support/monaco';
import { createCluster } from './support/wizard';

async function tabTo(target, key = 'Tab') {
  await target.waitFor();
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target}.`);
}

async function goTo(page, search, label) {
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('dialog', { name: 'Go to' }).getByRole('combobox')).toBeFocused();
  await page.keyboard.type(search);
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(label);
  await page.keyboard.press('Enter');
}

test('a cluster is made, changed and downloaded by keyboard alone', async ({ page }) => {
  const { keyboard } = page;
  await page.goto('./');
  await tabTo(page.getByRole('button', { name: 'New cluster' }));
  await keyboard.press('Enter');
  await expect(page.getByRole('radio', { name: 'kubeadm' })).toBeFocused();
  await keyboard.press('ArrowRight');
  await tabTo(page.getByLabel('Cluster name'));
  await keyboard.press('Control+a');
  await keyboard.type('keys');
  await keyboard.press('Enter');

  await tabTo(sectionLink(page, 'Kubelet'));
  await keyboard.press('Enter');
  await tabTo(page.getByLabel('Verbosity', { exact: true }));
  await keyboard.type('5');
  await keyboard.press('Enter');
  await expectText(previewPane(page)).toContain('--v=5');
  await keyboard.press('Control+z');
  await expectText(previewPane(page)).toContain('--v=2');
  await keyboard.press('Control+Shift+z');
  await expectText(previewPane(page)).toContain('--v=5');

  // Forwards, so that the way leads through Monaco and out again.
  await tabTo(page.getByRole('button', { name: /^Problems/ }));
  await tabTo(page.getByRole('button', { name: 'Download zip' }), 'Shift+Tab');
  const files = unzipModel(await downloaded(page, () => keyboard.press('Enter')));
  expect(files.get('classes/cluster/keys/kubernetes/control.yml')).toBeDefined();
  expect([...files.values()].join('\n')).toContain('verbosity: 5');
});

test('the palette reaches a section, a node and a file, and Back and reload keep the place', async ({
  page,
}) => {
  await createCluster(page, { compute: 40 });
  await goTo(page, 'dock', 'Docker');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Docker');
  await goTo(page, 'cmp37', /^cmp37\.demo\.local/);
  await expectText(previewPane(page)).toContain('name: cmp37');
  await goTo(page, 'kubernetes control.yml demo/kubernetes/control', 'demo/kubernetes/control.yml');
  await expectText(fileEditor(page)).toContain('system.kubernetes.master.cluster');

  await page.goBack();
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Compute nodes');
  await expectText(previewPane(page)).toContain('name: cmp37');
});
