import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createCluster } from '../targets/create-cluster';
import { deploymentMark } from '../targets/deployment';
import { withFolder } from '../test-support/folders';
import { exportModel } from './export';

const cluster = createCluster({ target: 'kubeadm', name: 'demo', domain: 'lab', control: 1, compute: 2 });

/** Runs a test with the model in `model`, and with `out` free beside it. */
function withModel(
  run: (paths: { model: string; out: string; top: string }) => Promise<void>,
  files = cluster,
) {
  return withFolder(new Map([...files].map(([path, text]) => [`model/${path}`, text])), (top) =>
    run({ model: join(top, 'model'), out: join(top, 'out'), top }),
  );
}

beforeEach(() => void vi.spyOn(process.stdout, 'write').mockReturnValue(true));
afterEach(() => vi.restoreAllMocks());

test('a second export removes a removed node, and keeps the kubeconfig and the user’s files', () =>
  withModel(async ({ model, out }) => {
    await exportModel([model, out]);
    const own = ['kubeconfig', 'ansible.cfg', 'nodes/notes.txt'];
    for (const path of own) writeFileSync(join(out, path), path);
    rmSync(join(model, 'nodes/cmp02.lab.yml'));
    expect(await exportModel([model, out])).toBe(0);
    expect(readdirSync(join(out, 'nodes'))).toEqual(['cmp01.lab', 'ctl01.lab', 'notes.txt']);
    expect(own.map((path) => readFileSync(join(out, path), 'utf8'))).toEqual(own);
  }));

test('refuses a folder of other files', () =>
  withModel(async ({ model }) => {
    await expect(exportModel([model, model])).rejects.toThrow('was not written by export');
  }));

test('refuses to write over a file that it did not write', () =>
  withModel(async ({ model, out }) => {
    mkdirSync(out);
    for (const path of [deploymentMark, 'site.yml']) writeFileSync(join(out, path), '');
    await expect(exportModel([model, out])).rejects.toThrow(/site\.yml was not written by export/);
    expect(readdirSync(out)).toHaveLength(2);
  }));

test('removes nothing outside the folder, whatever its mark lists', () =>
  withModel(async ({ model, out, top }) => {
    mkdirSync(out);
    writeFileSync(join(out, deploymentMark), 'nodes/../../model/README.md\ncharts/README.md\n');
    symlinkSync(model, join(out, 'charts'));
    await expect(exportModel([model, out])).rejects.toThrow(/charts was not written by export/);
    rmSync(join(out, 'charts'));
    await exportModel([model, out]);
    expect(existsSync(join(top, 'model/README.md'))).toBe(true);
  }));

test.each([
  ['a Salt model', createCluster({ target: 'salt', control: 1, compute: 1 }), 'nothing to export'],
  ['a broken model', new Map([...cluster, ['nodes/x.yml', 'classes: [gone]\n']]), /nodes\/x\.yml:1: .*gone/],
])('refuses %s, and writes nothing', (_, files, message) =>
  withModel(async ({ model, out }) => {
    await expect(exportModel([model, out])).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  }, files),
);
