import { expect, test } from '@playwright/test';
import { asRepository, labModel } from '../src/test-support/lab-model';
import { downloaded, openSection, openZip } from './support/app';
import { expectAccessible } from './support/look';
import {
  clickText,
  editorText,
  expectText,
  hoverCard,
  markedLines,
  openFile,
  pickNode,
  pointAt,
  previewPane,
  replaceText,
  showPreview,
} from './support/monaco';

const compute = 'classes/cluster/lab/kubernetes/compute.yml';

test('the kubelet preview follows the form, explains its flags and compares nodes', async ({ page }) => {
  await openZip(page, labModel());
  await openSection(page, 'Kubelet');
  const pane = previewPane(page);
  await expectText(pane).toContain('--address=172.20.1.101');
  await expect(pane.getByLabel('Formula')).toContainText('2017.09 (detected)');

  await test.step('a flag leads to its field, and an edit there is marked', async () => {
    await pointAt(pane, '--v=');
    await expect(hoverCard(pane)).toContainText('kubernetes:pool:verbosity');
    await clickText(pane, '--v=');
    const field = page.getByLabel(/verbosity/i);
    await expect(field).toBeFocused();
    await field.fill('4');
    await expect.poll(() => markedLines(pane)).toEqual([expect.stringContaining('--v=4')]);
  });

  await test.step('another formula and version', async () => {
    await pane.getByLabel('Formula').selectOption('2018.02');
    await expectText(pane).toContain('--fail-swap-on');
    await pane.getByRole('combobox', { name: /^Kubernetes/ }).selectOption('1.7');
    await expectText(pane).not.toContain('--fail-swap-on');
  });

  await test.step('a KubeletConfiguration', async () => {
    await showPreview(page, { view: 'kubelet-configuration' });
    await expectText(pane).toContain('address: 172.20.1.101');
    await pane.getByLabel('For kubelet').selectOption('1.17');
    await expect(pane.getByText(/^kubelet 1\.17 has no flag allow-privileged/)).toBeVisible();
    await showPreview(page, { view: 'kubelet-flags' });
    await expectText(pane).toContain('--config=');
  });

  await test.step('two nodes', async () => {
    await showPreview(page, { view: '/etc/network/interfaces' });
    await pane.getByRole('button', { name: 'Compare with another node' }).click();
    await pickNode(pane, 'cmp03', /^Compared with/);
    await expectText(pane).toContain('172.20.1.103');
    await expect(pane.locator('.line-insert').first()).toBeAttached();
    await expectAccessible(page, 'a comparison');
    await pane.getByRole('button', { name: 'Compare with another node' }).click();
  });

  await test.step('a node outside the form’s scope is pointed out', async () => {
    await openSection(page, 'Interfaces');
    await pane.getByRole('button', { name: 'Show one that is' }).click();
    await expectText(pane).toContain('address 172.20.1.11');
  });

  await test.step('of a form’s several files, the one that changed is shown', async () => {
    await openSection(page, 'Routes');
    await page
      .getByRole('button', { name: /service range/i })
      .first()
      .click();
    await expect(pane.getByLabel('What to preview')).toHaveValue(/if-up\.d/);
    await page
      .getByRole('textbox', { name: /^nameserver 1/i })
      .first()
      .fill('172.20.0.9');
    await expect.poll(() => markedLines(pane)).toEqual(['nameserver 172.20.0.9']);
  });
});

test('the pillar hides its secrets and explains its keys', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read']);
  await openZip(page, labModel());
  await openSection(page, 'Docker');
  const pane = await showPreview(page, { node: 'ctl02', view: 'pillar' });
  const secret = 'Zt7HcV3yQd5LoB9iSu4e';
  await expectText(pane).toContain('etcd_initial_token: ••••••••');
  expect(await editorText(pane)).not.toContain(secret);

  const saved = await downloaded(page, () =>
    pane.getByRole('button', { name: 'Download this file' }).click(),
  );
  expect(saved.toString()).toContain(`etcd_initial_token: ${secret}`);
  await pane.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(saved.toString());
  await pane.getByRole('button', { name: 'Reveal secrets' }).click();
  await expectText(pane).toBe(saved.toString());
  expect(await markedLines(pane)).toEqual([]);

  await clickText(pane, 'cluster_local_address');
  const why = pane.getByRole('region', { name: 'Why this value' });
  await expect(why.getByRole('listitem').first()).toContainText(
    /wins.*kubernetes\/init\.yml:\d+.*single_address/,
  );
  await expect(why).toContainText(/through _param:single_address.*ctl02\.lab\.example\.yml.*172\.20\.1\.12/);
  await expectAccessible(page, 'an explanation');
  await why.getByRole('button', { name: /ctl02/ }).click();
  await expectText(pane).toContain('name: ctl02');

  await showPreview(page, { view: 'classes' });
  await pane.getByRole('treeitem', { name: 'system.etcd.server.cluster' }).click();
  await expect(pane.getByRole('button', { name: /^File/ })).toContainText('system/etcd/server/cluster.yml');
});

test('a preview says when it is stale, failed or approximate', async ({ page }) => {
  await openZip(page, labModel());
  const editor = await openFile(page, compute);
  await editor.getByRole('button', { name: 'Preview beside the file' }).click();
  const pane = await showPreview(page, { node: 'cmp01', view: '/etc/docker/daemon.json' });
  await replaceText(editor, '172.31.255.1', '172.30.0.1');
  await expectText(pane).toContain('172.30.0.1/24');

  await replaceText(editor, 'bip: ', 'bip: "');
  await expect(pane.getByText(/^Stale/)).toBeVisible();
  expect(await editorText(pane)).toContain('172.30.0.1/24');
  await replaceText(editor, 'bip: "', 'bip: ');
  await expect(pane.getByText(/^Stale/)).toBeHidden();

  await showPreview(page, { view: '/etc/network/interfaces' });
  await replaceText(editor, '${_param:linux_single_interface}', '[oops]');
  await expect(pane.getByRole('alert')).toContainText(/Salt cannot render.*ens4/);

  await openZip(page, asRepository(labModel()));
  await openSection(page, 'Docker');
  await expect(pane.getByText('Approximate.')).toBeVisible();
});
