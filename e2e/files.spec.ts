import { expect, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { asRepository, labModel } from '../src/test-support/lab-model';
import { downloaded, downloadZip, openSection, openZip } from './support/app';
import { expectAccessible } from './support/look';
import {
  caretLine,
  editorText,
  expectText,
  hoverCard,
  markedLines,
  openFile,
  pickNode,
  pointAt,
  previewPane,
  replaceText,
  selectText,
  showPreview,
} from './support/monaco';

const cluster = 'classes/cluster/lab/';
const compute = `${cluster}kubernetes/compute.yml`;

test('a file and a form share one history, and a BOM and line endings survive', async ({ page }) => {
  const files = labModel();
  const original = `\uFEFF${files.get(compute).replace(/(host|options):\n/g, '$1:\r\n')}`;
  await openZip(page, new Map(files).set(compute, original));
  await openSection(page, 'Docker');
  const pane = await showPreview(page, { view: 'file' });
  const field = page.getByRole('textbox', { name: /^Bridge address/ });

  await field.fill('172.30.0.1/24');
  await expect.poll(() => markedLines(pane)).toEqual([expect.stringContaining('bip: 172.30.0.1/24')]);
  await selectText(pane, '30');
  await page.keyboard.type('29');
  await expect(field).toHaveValue('172.29.0.1/24');
  await page.keyboard.press('Control+z');
  await expect(field).toHaveValue('172.30.0.1/24');
  await page.keyboard.press('Control+z');
  await expectText(pane).toContain('172.31.255.1/24');
  await page.keyboard.press('Control+Shift+z');
  await expect(field).toHaveValue('172.30.0.1/24');

  await selectText(pane, 'options:');
  for (const key of ['End', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.insertText('debug: true');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(previewPane(page).locator('.monaco-editor.focused')).toHaveCount(0);

  const zip = await downloaded(page, () =>
    page.getByRole('banner').getByRole('button', { name: 'Download zip' }).click(),
  );
  expect(strFromU8(unzipSync(zip)[compute], true)).toBe(
    Buffer.from(original.replace('bip: 172.31.255.1', 'debug: true\r\n        bip: 172.30.0.1')).toString(
      'latin1',
    ),
  );
});

test('the editor knows reclass', async ({ page }) => {
  await openZip(page, labModel());
  const editor = await openFile(page, `${cluster}infra/init.yml`);
  await pickNode(editor, 'cmp02');
  await pointAt(editor, '${_param:single_address}');
  await expect(hoverCard(editor)).toContainText(/on cmp02\s*172\.20\.1\.102/);

  await page.keyboard.press('F12');
  await expect.poll(() => caretLine(editor)).toContain('single_address: 172.20.1.102');
  await page.keyboard.press('Shift+F12');
  await editor.getByRole('listbox', { name: 'References' }).hover();
  await page.mouse.wheel(0, 1000);
  await editor.getByRole('option', { name: /^kubernetes\/init\.yml/ }).click();
  await expect.poll(() => caretLine(editor)).toContain('cluster_local_address');
  await selectText(editor, 'kubernetes_admin_password');
  await expect(editor.locator('[class*=secret]').first()).toHaveCSS('-webkit-text-security', 'disc');

  await replaceText(editor, 'registry.example/calico/ctl:v1.6.3', '');
  const suggestion = page.locator('.suggest-widget.visible .monaco-list-row').first();
  await page.keyboard.type('${');
  await expect(suggestion).toBeVisible();
  await page.keyboard.type('_param:', { delay: 80 });
  await expect(suggestion).toContainText(/^(?!_param)[a-z]+_/);
  await page.keyboard.type('kubernetes_calico_cn', { delay: 30 });
  await expect(suggestion).toContainText('kubernetes_calico_cni_image');
  await page.keyboard.press('Tab');
  await expectText(editor).toContain('kubernetes_calicoctl_image: ${_param:kubernetes_calico_cni_image}\n');

  await replaceText(editor, 'calico_cni_image}', 'nothing}');
  await expect(editor.locator('.squiggly-error')).toHaveCount(1);
  const row = page.getByRole('treeitem', { selected: true });
  await expect(row.getByRole('img', { name: 'changed' })).toBeVisible();
  await expect(row.getByRole('img', { name: /problem/ })).toBeVisible();
  await expectAccessible(page, 'the Files screen');
});

test('files are searched, created, renamed and deleted, and the review shows the effect', async ({
  page,
}) => {
  await openZip(page, labModel());
  await openSection(page, 'Files');
  const dialog = page.getByRole('dialog');
  const search = page.getByRole('searchbox', { name: 'Search in all files' });
  await search.fill('office network');
  await page.getByRole('option', { name: /compute\.yml:8/ }).click();
  const editor = page.getByRole('region', { name: 'Editor' });
  await replaceText(editor, '172.31.255.1', '172.30.0.1');
  await search.clear();

  await page.getByRole('button', { name: 'Rename or move' }).click();
  await page.keyboard.type('control\n');
  await expect(dialog.getByRole('alert')).toContainText('exists already');
  await dialog.getByLabel('Path').fill(`${cluster}kubernetes/worker.yml`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('worker.yml');

  for (const name of ['kept', 'spare']) {
    await page.getByRole('button', { name: 'New file' }).click();
    await page.keyboard.type(`${name}\n`);
    await expect(page.getByRole('treeitem', { selected: true })).toContainText(`${name}.yml`);
  }
  await page.getByRole('tree').press('Delete');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('treeitem', { name: 'spare.yml' })).toBeHidden();

  await openSection(page, 'Review');
  await page.getByRole('option', { name: /kept\.yml/ }).click();
  await page.getByRole('button', { name: 'Revert this file' }).click();
  await page.getByRole('option', { name: /control\.yml/ }).click();
  await expectText(page.getByRole('tabpanel')).toContain('- cluster.lab.kubernetes.worker');
  await expectAccessible(page, 'the changed files');
  await page.getByRole('tab', { name: /Effect/ }).click();
  await page.getByRole('option', { name: /^6 nodes Docker restarts/ }).click();
  await expect(page.getByRole('group', { name: '/etc/docker/daemon.json' })).toContainText(
    /-.*172\.31\.255\.1.*\+.*172\.30\.0\.1/,
  );

  const patch = await downloaded(page, () => page.getByRole('button', { name: 'Download patch' }).click());
  expect(patch.toString()).toContain('+- cluster.lab.kubernetes.worker');
  const names = [...(await downloadZip(page)).keys()].filter((file) =>
    file.startsWith(`${cluster}kubernetes/`),
  );
  expect(names.map((file) => file.split('/').at(-1)).sort()).toEqual([
    'control.yml',
    'init.yml',
    'worker.yml',
  ]);
});

test('a derived file cannot be edited', async ({ page }) => {
  await openZip(page, asRepository(labModel()));
  await openSection(page, 'Files');
  await page.getByRole('searchbox').fill('name: cmp02');
  await page.getByRole('option').first().click();
  const editor = page.getByRole('region', { name: 'Editor' });
  await expect(editor.getByText(/Read-only.*Salt master/)).toBeVisible();
  await replaceText(editor, 'cmp02', 'other');
  expect(await editorText(editor)).not.toContain('other');
  await expect(page.getByRole('button', { name: 'Delete' })).toBeDisabled();
});
