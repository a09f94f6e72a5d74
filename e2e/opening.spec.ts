import { expect, test } from '@playwright/test';
import { entriesFrom, file, link } from '../src/test-support/entries';
import { sharedPath } from '../src/test-support/environment';
import { readFolder, writeFolder } from '../src/test-support/folders';
import { asRepository, labModel } from '../src/test-support/lab-model';
import { readZip } from '../src/transfer/zip/read-zip';
import { writeZip } from '../src/transfer/zip/write-zip';
import { downloaded, downloadZip, downloadZipBytes, openSection, openZip } from './support/app';
import { expectAccessible } from './support/look';
import { labZip, pick, saveStatus, typePackage, zipFile } from './support/transfer';

const layersBanner = (page) => page.getByText(/^This model has no classes/);
const withPrefix = (files, prefix) => new Map([...files].map(([path, text]) => [prefix + path, text]));
const changedFiles = (before, after) =>
  [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));

for (const name of ['lab', 'virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded']) {
  test(`${name} comes back unchanged, and is usable without nodes, system and service`, async ({ page }) => {
    const folder = name === 'lab' || sharedPath(`models/${name}`);
    test.skip(!folder, 'It needs ../shared/models.');
    const files = name === 'lab' ? labModel() : readFolder(folder);
    await openZip(page, files);
    expect(await downloadZip(page)).toEqual(files);
    await expect(layersBanner(page)).toBeHidden();

    const repository = asRepository(files);
    await openZip(page, repository);
    await expect(layersBanner(page)).toHaveCount(1);
    await openSection(page, 'Control nodes');
    for (const host of ['ctl01', 'ctl02', 'ctl03'])
      await expect(page.getByRole('row', { name: new RegExp(host) })).toBeVisible();
    await typePackage(page, 'docker-ce=17.03');
    const after = await downloadZip(page);
    const changed = changedFiles(repository, after);
    expect(changed).toEqual([expect.stringMatching(/^classes\/cluster\/.*kubernetes/)]);
    expect(after.get(changed[0])).toContain('docker-ce=17.03');
  });
}

test('keeps links, permissions and every byte through a reload, and names what it cannot read', async ({
  page,
}) => {
  const kept = entriesFrom(
    {
      ...Object.fromEntries(labModel()),
      'classes/windows.yml': '\uFEFFparameters:\r\n  a: é',
      'classes/latin.yml': file([0x23, 0xe9]),
      'classes/outside.yml': link('/etc/hosts'),
      'tools/check.sh': file('#!/bin/sh\n', 0o755),
      'logo.png': file([0x89, 0, 0xff]),
    },
    'site-master/',
  );
  await openZip(
    page,
    writeZip(new Map([...kept, ...entriesFrom({ 'site-master/.git/HEAD': '', '__MACOSX/._a': '' })])),
  );
  await page.reload();
  await expect(page.getByText('classes/latin.yml:1 is not UTF-8 text')).toBeVisible();
  await page.getByRole('button', { name: 'Show 1 more' }).click();
  await expect(page.getByRole('dialog')).toContainText(
    'classes/outside.yml is not followed: it links to /etc/hosts',
  );
  await page.keyboard.press('Escape');
  expect(await readZip(await downloadZipBytes(page))).toEqual(kept);
});

test('opens a folder by picker and by drop, and a dropped zip', async ({ page }, info) => {
  const folder = info.outputPath('picked');
  writeFolder(folder, new Map([...labModel(), ['.git/HEAD', '']]));
  // As in a browser that cannot write to a folder.
  await page.addInitScript(() => delete globalThis.showDirectoryPicker);
  await page.goto('./');
  await pick(page, 'Open a folder', folder);
  await expect(page).toHaveTitle(/· picked ·/);
  expect(await downloadZip(page)).toEqual(labModel());

  const devTools = await page.context().newCDPSession(page);
  writeFolder(info.outputPath(), new Map([...withPrefix(labModel(), 'dropped/'), ['zipped.zip', labZip()]]));
  for (const name of ['dropped', 'zipped.zip']) {
    const data = { items: [], files: [info.outputPath(name)], dragOperationsMask: 1 };
    const drag = (type) => devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 500, data });
    await drag('dragEnter');
    await drag('dragOver');
    await expect(page.getByText('Drop to open the model')).toBeVisible();
    await drag('drop');
    await expect(page).toHaveTitle(new RegExp(`· ${name.replace('.zip', '')} ·`));
    expect(await downloadZip(page)).toEqual(labModel());
  }
});

test('says why a zip is refused, then lets the user choose a model and a cluster', async ({ page }) => {
  await page.goto('./');
  await pick(page, 'Open a zip', zipFile(labZip().subarray(0, 900), '<b>cut.zip'));
  await expect(page.getByRole('dialog', { name: 'Could not open <b>cut.zip' })).toContainText('cut short');
  await page.getByRole('button', { name: 'OK' }).click();

  const east = new Map([...labModel(), ['classes/cluster/prod/init.yml', 'parameters: {}\n']]);
  const both = { ...Object.fromEntries(withPrefix(east, 'east/')), 'west/classes/a.yml': '' };
  await pick(page, 'Open a zip', zipFile(writeZip(entriesFrom(both))));
  await page.getByRole('dialog', { name: 'Choose a model' }).getByRole('button', { name: 'east' }).click();
  const chooser = page.getByRole('dialog', { name: 'Choose a cluster' });
  await chooser.waitFor();
  await expectAccessible(page, 'the choice of a cluster');
  await chooser.getByRole('button', { name: 'prod' }).click();
  await expect(page.getByLabel('Cluster shown')).toHaveValue('prod');
});

test('borrows the layers from a checkout and from formulas, each as one undo step', async ({
  page,
}, info) => {
  const moved = (pattern, to) =>
    [...labModel()]
      .filter(([path]) => pattern.test(path))
      .map(([path, text]) => [path.replace(pattern, to), text]);
  await openZip(page, asRepository(labModel()));
  await expect(layersBanner(page)).toHaveText('This model has no classes/system or classes/service.');
  await pick(
    page,
    'Add from a zip',
    zipFile(writeZip(entriesFrom(Object.fromEntries(moved(/^classes\/system/, 'system-master'))))),
  );
  await expect(layersBanner(page)).toHaveText('This model has no classes/service.');

  writeFolder(
    info.outputPath('formulas'),
    moved(/^classes\/service\/(\w+)/, 'salt-formula-$1/metadata/service'),
  );
  await pick(page, 'Add from a folder', info.outputPath('formulas'));
  await expect(layersBanner(page)).toBeHidden();
  expect(await downloadZip(page)).toEqual(asRepository(labModel()));

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(saveStatus(page, 'Saved')).toBeVisible();
  await page.reload();
  await expect(layersBanner(page)).toHaveText('This model has no classes/service.');
});

test('offers to add a system layer that is opened as a model', async ({ page }) => {
  const classes = [...labModel()].filter(([path]) => path.startsWith('classes/system/'));
  const checkout = classes.map(([path, text]) => [path.replace('classes/system', 'system-master'), text]);
  const layer = zipFile(writeZip(entriesFrom(Object.fromEntries(checkout))));
  await page.goto('./');
  await pick(page, 'Open a zip', layer);
  await expect(page.getByRole('dialog')).toContainText('not a model. Open the model first');
  await page.getByRole('button', { name: 'OK' }).click();

  await openZip(page, asRepository(labModel()));
  await page.goto('./');
  await pick(page, 'Open a zip', layer);
  await page
    .getByRole('dialog', { name: /shared classes/ })
    .getByRole('button', { name: /^Add to/ })
    .click();
  await expect(layersBanner(page)).toHaveText('This model has no classes/service.');
});

test('opens the folder that inventory_base_uri names, and asks before a patch gives a secret away', async ({
  page,
}) => {
  const file = 'classes/cluster/lab/extra.yml';
  const files = withPrefix(
    new Map([...labModel(), [file, 'parameters:\n  db_password: Xk29-first']]),
    'inventory/',
  );
  await openZip(page, files.set('reclass-config.yml', 'inventory_base_uri: ./inventory\n'));
  expect([...(await readZip(await downloadZipBytes(page))).keys()]).toEqual([...files.keys()].sort());
  await openSection(page, 'Control nodes');
  await expect(page.getByRole('row', { name: /ctl01/ })).toBeVisible();

  await page.goto(page.url().replace(/\/control.*/, `/files?file=${file}&line=2`));
  await page.locator('.view-line', { hasText: 'db_password' }).first().click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('2');
  await page.getByRole('button', { name: 'Other downloads' }).click();
  await page.getByRole('menuitem', { name: /Patch/ }).click();
  await expect(page.getByRole('dialog', { name: 'The patch holds secrets' })).toContainText(file);
  const patch = await downloaded(page, () => page.getByRole('button', { name: 'Download anyway' }).click());
  expect(String(patch)).toContain(`+++ b/inventory/${file}`);
});
