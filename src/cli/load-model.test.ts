import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { entriesFrom, file, link, tinyModel } from '../test-support/entries';
import { writeEntries } from '../test-support/on-disk';
import { writeZip } from '../transfer/zip/write-zip';
import { ModelError, UsageError } from './command';
import { loadInventory, readModel } from './load-model';

function onDisk(entries) {
  const root = mkdtempSync(join(tmpdir(), 'cluster-model-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeEntries(root, entries);
  return root;
}

const load = (contents, path = '.') => readModel(join(onDisk(entriesFrom(contents)), path));

afterEach(() => vi.restoreAllMocks());

it('reads a folder and its zip alike, and knows where the folder has each file', async () => {
  const entries = entriesFrom({ ...tinyModel, '.git/config': '', 'nodes/b.yml': link('cmp01.yml') }, 'repo/');
  const zipped = await load({ 'a.zip': file(writeZip(entries)) }, 'a.zip');
  expect(Object.fromEntries(zipped.model.files)).toEqual(tinyModel);
  expect(zipped.diskPathOf).toBeUndefined();
  const root = onDisk(entries);
  const loaded = await readModel(root);
  expect(loaded.model).toEqual(zipped.model);
  expect(loaded.diskPathOf('nodes/cmp01.yml')).toBe(join(root, 'repo/nodes/cmp01.yml'));
});

it('warns of a class that it will not read, and refuses such a node', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const { model } = await load(
    { 'm/nodes/a.yml': '', 'm/classes/b.yml': link('../../private.yml'), 'private.yml': 'a: 1' },
    'm',
  );
  expect([...model.files.keys(), ...model.layers.keys(), ...model.aliases.keys()]).toEqual(['nodes/a.yml']);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('warning: classes/b.yml is not followed'));
  await expect(load({ 'nodes/a.yml': file([10, 0xe9]) })).rejects.toThrow('nodes/a.yml:2 is not UTF-8');
});

it('refuses a huge file or zip by its size on disk', async () => {
  const root = onDisk(entriesFrom({ 'm/nodes/a.yml': '', 'a.zip': '' }));
  for (const path of ['m/nodes/a.yml', 'a.zip']) truncateSync(join(root, path), 2 ** 33);
  await expect(readModel(join(root, 'm'))).rejects.toThrow('nodes/a.yml is 8,192 MiB');
  await expect(readModel(join(root, 'a.zip'))).rejects.toThrow('The zip is 8,192 MiB; the limit is 256 MiB');
});

it('tells wrong usage from a bad model', async () => {
  await expect(load({}, 'absent')).rejects.toThrow(UsageError);
  await expect(load({ 'a.zip': 'text' }, 'a.zip')).rejects.toThrow(ModelError);
  await expect(load({ 'a/nodes/a.yml': '', 'b/nodes/b.yml': '' })).rejects.toThrow(
    'several models here: a/, b/',
  );
});

it('has no place in a bare cluster folder for a file outside the cluster', async () => {
  const { diskPathOf } = await load(
    { 'east/init.yml': '', 'east/infra/init.yml': 'classes:\n- cluster.lab\n' },
    'east',
  );
  expect(diskPathOf('classes/cluster/lab/infra/init.yml')).toMatch(/east\/infra\/init\.yml$/);
  expect(() => diskPathOf('nodes/a.yml')).toThrow('has no place for nodes/a.yml');
});

it("warns of macOS's metadata among the nodes, and goes on", async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const { model } = await load({ ...tinyModel, 'nodes/._cmp01.yml': file([0, 5, 22, 7, 0xb0]) });
  expect(Object.fromEntries(model.files)).toEqual(tinyModel);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining("nodes/._cmp01.yml is macOS's metadata"));
});

it.runIf(process.platform === 'linux')('reads a folder with a name that is not UTF-8', async () => {
  const root = onDisk(entriesFrom(tinyModel));
  writeFileSync(Buffer.concat([Buffer.from(`${root}/gr`), Buffer.from([0x81])]), 'a');
  expect((await readModel(root)).model.files.get('gr\uFFFD')).toBe('a');
});

it('says that a system layer is no model', async () => {
  const layer = { 'linux/init.yml': 'classes:\n- system.linux.kubernetes', 'linux/kubernetes.yml': '' };
  await expect(load(layer)).rejects.toThrow('system or service classes, not a model');
});

it("resolves as the reclass command does, with the Salt master's options where there is no file of them", async () => {
  const faults = async (others) => {
    const master =
      'parameters: {salt: {master: {pillar: {engine: reclass, reclass: {ignore_class_notfound: true}}}}}';
    const files = {
      'classes/cluster/lab/infra/config.yml': master,
      'nodes/a.yml': 'classes: [absent]',
      ...others,
    };
    return (await loadInventory(onDisk(entriesFrom(files)))).inventory
      .resolve('a')
      .faults.map(({ kind }) => kind);
  };
  expect(await faults({})).toEqual([]);
  expect(await faults({ 'reclass-config.yml': 'output: json' })).toEqual(['missing-class']);
});
