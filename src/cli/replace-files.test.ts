import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { readFolder, writeFolder } from '../test-support/folders';
import { replaceFiles } from './replace-files';

const files = new Map([['sub/a.yml', 'old']]);
let root, path;

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'cluster-model-'));
  path = join(root, 'sub/a.yml');
  writeFolder(root, files);
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

it('changes no file when one cannot be written', async () => {
  const changes = [path, join(root, 'new/c.yml'), join(path, 'b.yml')].map((each) => [each, 'new']);
  await expect(replaceFiles(changes)).rejects.toThrow(/cannot write .*b\.yml, so no file was changed/);
  expect([readFolder(root), fs.readdirSync(root)]).toEqual([files, ['sub']]);
});

it.each(['SIGINT', 'SIGTERM'])(
  'changes nothing and leaves nothing after %s, and then ends',
  async (signal) => {
    const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
    const others = process.listeners(signal);
    const writing = replaceFiles([path, join(root, 'new/b.yml')].map((each) => [each, 'new']));
    process.listeners(signal).find((listener) => !others.includes(listener))(signal);
    await expect(writing).rejects.toThrow('interrupted');
    expect([readFolder(root), fs.readdirSync(root)]).toEqual([files, ['sub']]);
    expect(kill).toHaveBeenCalledWith(process.pid, signal);
  },
);

it.skipIf(process.getuid?.() !== 0)('keeps owner and mode, over a rename too (needs root)', async () => {
  fs.chownSync(path, 1234, 4321);
  fs.chmodSync(path, 0o640);
  await replaceFiles([[path, 'new']]);
  await replaceFiles([
    [path, null],
    [`${path}.yml`, 'newer', path],
  ]);
  expect(fs.statSync(`${path}.yml`)).toMatchObject({ uid: 1234, gid: 4321, mode: 0o100640 });
});

it('writes through a link', async () => {
  fs.symlinkSync('sub/a.yml', join(root, 'link.yml'));
  await replaceFiles([[join(root, 'link.yml'), 'new']]);
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
});
