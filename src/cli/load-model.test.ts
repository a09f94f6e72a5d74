import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { entriesFrom, file, link, tinyModel } from '../test-support/entries';
import { withEntries } from '../test-support/on-disk';
import { writeZip } from '../transfer/zip/write-zip';
import { ModelError, UsageError } from './command';
import { loadModel } from './load-model';

const load = (contents, path = '.') =>
  withEntries(entriesFrom(contents), (root) => loadModel(join(root, path)));

afterEach(() => vi.restoreAllMocks());

it('reads a folder and its zip alike, and knows where the folder has each file', () => {
  const entries = entriesFrom({ ...tinyModel, '.git/config': '', 'nodes/b.yml': link('cmp01.yml') }, 'repo/');
  const zipped = load({ 'a.zip': file(writeZip(entries)) }, 'a.zip');
  expect(Object.fromEntries(zipped.model.files)).toEqual(tinyModel);
  expect(zipped.diskPathOf).toBeUndefined();
  withEntries(entries, (root) => {
    const loaded = loadModel(root);
    expect(loaded.model).toEqual(zipped.model);
    expect(loaded.diskPathOf('nodes/cmp01.yml')).toBe(join(root, 'repo/nodes/cmp01.yml'));
  });
});

it('warns of a class that it will not read, and refuses such a node', () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const { model } = load(
    { 'm/nodes/a.yml': '', 'm/classes/b.yml': link('../../private.yml'), 'private.yml': 'a: 1' },
    'm',
  );
  expect([...model.files.keys(), ...model.layers.keys(), ...model.aliases.keys()]).toEqual(['nodes/a.yml']);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('warning: classes/b.yml is not followed'));
  expect(() => load({ 'nodes/a.yml': file([10, 0xe9]) })).toThrow('nodes/a.yml:2 is not UTF-8');
});

it('refuses a huge file or zip by its size on disk', () => {
  withEntries(entriesFrom({ 'm/nodes/a.yml': '', 'a.zip': '' }), (root) => {
    for (const path of ['m/nodes/a.yml', 'a.zip']) truncateSync(join(root, path), 2 ** 33);
    expect(() => loadModel(join(root, 'm'))).toThrow('nodes/a.yml is 8,192 MiB');
    expect(() => loadModel(join(root, 'a.zip'))).toThrow('The zip is 8,192 MiB; the limit is 256 MiB');
  });
});

it('tells wrong usage from a bad model', () => {
  expect(() => load({}, 'absent')).toThrow(UsageError);
  expect(() => load({ 'a.zip': 'text' }, 'a.zip')).toThrow(ModelError);
  expect(() => load({ 'a/nodes/a.yml': '', 'b/nodes/b.yml': '' })).toThrow('several models here: a/, b/');
});

it('has no place in a bare cluster folder for a file outside the cluster', () => {
  const { diskPathOf } = load(
    { 'east/init.yml': '', 'east/infra/init.yml': 'classes:\n- cluster.lab\n' },
    'east',
  );
  expect(diskPathOf('classes/cluster/lab/infra/init.yml')).toMatch(/east\/infra\/init\.yml$/);
  expect(() => diskPathOf('nodes/a.yml')).toThrow('has no place for nodes/a.yml');
});
