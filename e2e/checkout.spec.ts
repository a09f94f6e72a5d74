import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { projectRoot } from '../src/test-support/environment';
import { readFolder, writeFolder } from '../src/test-support/folders';
import { labModel } from '../src/test-support/lab-model';
import { openSection } from './support/app';
import { expectAccessible } from './support/look';
import { packageField, saveStatus, typePackage } from './support/transfer';

const command = join(projectRoot, 'dist/cli/cluster-model.js');

/** Ends the process as a power cut would, once the first file of a save has taken its place. */
const dieInSave = `data:text/javascript,${encodeURIComponent(`
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const { renameSync } = fs;
  fs.renameSync = (...paths) => (renameSync(...paths), process.kill(process.pid, 'SIGKILL'));
  syncBuiltinESMExports();
`)}`;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that are needed from this pattern.
  async checkout({}, provide, info) {
    const folder = info.outputPath('site');
    const servers = [];
    const git = (...args) =>
      execFileSync(
        'git',
        ['-C', folder, '-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args],
        {
          encoding: 'utf8',
        },
      );
    async function serve(port = 0, nodeOptions = []) {
      const server = spawn(process.execPath, [...nodeOptions, command, 'serve', folder, '--port', port]);
      servers.push(server);
      const [printed] = await once(server.stdout, 'data');
      return new URL(/http:\S+/.exec(printed)[0]);
    }
    function commitAll() {
      for (const args of [
        ['init', '-q'],
        ['add', '.'],
        ['commit', '-qm', 'Describe the site'],
      ])
        git(...args);
    }
    const changed = () => git('status', '--porcelain').split('\n').filter(Boolean);
    await provide({ folder, git, serve, commitAll, changed });
    for (const server of servers) server.kill();
  },
});

async function save(page) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}

test('saves to a git checkout, follows the disk, and asks where both have changed a file', async ({
  page,
  checkout,
}) => {
  writeFolder(checkout.folder, labModel());
  checkout.commitAll();
  await page.goto((await checkout.serve()).href);
  await typePackage(page, 'docker-page');
  expect(page.url()).not.toContain('folder/');
  await expect(saveStatus(page, 'Edited')).toBeVisible();
  expect(checkout.changed()).toEqual([]);
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('Saved 1 file in site.')).toBeVisible();
  await expect(saveStatus(page, 'Saved')).toBeVisible();
  expect(checkout.git('diff', '-U0')).toMatch(/^\+ .*docker-page/m);

  const file = join(checkout.folder, checkout.changed()[0].slice(3));
  const saved = fs.readFileSync(file, 'utf8');
  const editOnDisk = (name) => fs.writeFileSync(file, saved.replace('docker-page', name));
  fs.chmodSync(file, 0o640);
  editOnDisk('docker-disk');
  await expect(packageField(page)).toHaveValue('docker-disk');

  for (const [choice, wins] of [
    ['Keep mine', 'docker-mine'],
    ['Take the disk’s', 'docker-theirs'],
  ]) {
    await packageField(page).fill(`docker-mine${choice.length}`);
    await expect(saveStatus(page, 'Edited')).toBeVisible();
    editOnDisk(`docker-theirs${choice.length}`);
    await save(page);
    const dialog = page.getByRole('dialog', { name: 'Changed both here and on disk' });
    await expect(dialog).toContainText('docker-theirs');
    await expect(dialog).toContainText('docker-mine');
    await expectAccessible(page, 'a conflict');
    await dialog.getByRole('button', { name: choice }).click();
    await save(page);
    await expect(saveStatus(page, 'Saved')).toBeVisible();
    await expect(packageField(page)).toHaveValue(wins + choice.length);
    expect(fs.readFileSync(file, 'utf8')).toBe(saved.replace('docker-page', wins + choice.length));
  }
  await packageField(page).fill('docker-both');
  await expect(saveStatus(page, 'Edited')).toBeVisible();
  fs.writeFileSync(file, `# From git\n${fs.readFileSync(file, 'utf8')}`);
  await save(page);
  await page.getByRole('button', { name: 'Keep both changes' }).click();
  await save(page);
  await expect(saveStatus(page, 'Saved')).toBeVisible();
  expect(fs.readFileSync(file, 'utf8')).toBe(`# From git\n${saved.replace('docker-page', 'docker-both')}`);
  expect(fs.statSync(file).mode & 0o777).toBe(0o640);

  checkout.git('checkout', '.');
  await expect(packageField(page)).not.toHaveValue('docker-both');
  await expect(saveStatus(page, 'Saved')).toBeVisible();
});

test('loses nothing when the server is killed during a save, and renews deploy/', async ({
  page,
  checkout,
}) => {
  const run = (...args) => execFileSync(process.execPath, [command, ...args]);
  run('new', checkout.folder, '--name', 'prod', '--control', '1', '--compute', '1');
  run('export', checkout.folder, join(checkout.folder, 'deploy'));
  checkout.commitAll();
  const address = await checkout.serve(0, ['--import', dieInSave]);
  await page.goto(address.href);
  await openSection(page, 'Kubelet');
  await page.getByLabel('Max pods').fill('77');
  await page.getByLabel('Applies to').selectOption('role:compute');
  await page.getByLabel('Max pods').fill('88');
  await save(page);
  await expect(page.getByText(/^Not saved\. Nothing serves the folder/)).toBeVisible();
  expect(checkout.changed().filter((line) => line.startsWith(' M'))).toHaveLength(1);
  expect(checkout.changed().filter((line) => line.endsWith('.tmp'))).not.toEqual([]);
  await expect(page.getByText('The folder site cannot be read.')).toBeVisible();

  await page.goto('about:blank');
  await page.goto((await checkout.serve(address.port)).href);
  await expect(saveStatus(page, 'Edited')).toBeVisible();
  await save(page);
  await expect(page.getByText(/^Saved \d files? in site/)).toBeVisible();
  expect(checkout.changed().filter((line) => line.endsWith('.tmp'))).toEqual([]);
  expect(checkout.git('diff', 'classes')).toMatch(/maxPods: 77/);
  expect(checkout.git('diff', 'classes')).toMatch(/maxPods: 88/);
  const exported = join(checkout.folder, '../exported');
  run('export', checkout.folder, exported);
  expect(readFolder(join(checkout.folder, 'deploy'))).toEqual(readFolder(exported));
});

test('a picked folder is saved and followed in the same way', async ({ page }) => {
  // No test can answer the browser's own picker, so the handle is one of its private file system.
  await page.addInitScript(() => {
    globalThis.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('picked', { create: true });
  });
  const access = (files) =>
    page.evaluate(async (pairs) => {
      const texts = [];
      for (const [path, text] of pairs) {
        const parts = path.split('/');
        let handle = await globalThis.showDirectoryPicker();
        for (const part of parts.slice(0, -1))
          handle = await handle.getDirectoryHandle(part, { create: true });
        handle = await handle.getFileHandle(parts.at(-1), { create: true });
        if (text !== undefined) await new Blob([text]).stream().pipeTo(await handle.createWritable());
        texts.push([path, await (await handle.getFile()).text()]);
      }
      return texts;
    }, files);
  await page.goto('./');
  await access([...labModel()]);
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await typePackage(page, 'docker-page');
  await save(page);
  await expect(page.getByText('Saved 1 file in picked.')).toBeVisible();
  const changed = (await access([...labModel().keys()].map((path) => [path]))).filter(
    ([path, text]) => text !== labModel().get(path),
  );
  expect(changed).toEqual([[expect.any(String), expect.stringContaining('docker-page')]]);

  await page.reload();
  await access(changed.map(([path, text]) => [path, text.replace('docker-page', 'docker-on-disk')]));
  await expect(packageField(page)).toHaveValue('docker-on-disk');
});
