import { chmodSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { saltCluster } from '../test-support/clusters';
import { readFolder, writeFolder } from '../test-support/folders';
import { demo, folder, pillar, plant, replaced } from '../test-support/planted';
import { runCommandLine } from './run-command-line';

const compute = `${folder}kubernetes/compute.yml`;
const faulty = replaced(demo, compute, 'proto: static', 'proto: Static');
const line =
  faulty
    .get(compute)
    .split('\n')
    .findIndex((text) => text.includes('Static')) + 1;
let root;

beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'cluster-model-'))));
afterEach(() => rmSync(root, { recursive: true }));

async function run(files, ...flags) {
  writeFolder(root, files);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text)));
  }
  const code = await runCommandLine(['check', root, ...flags]);
  vi.restoreAllMocks();
  return { code, ...output };
}

it('prints each finding at its place, and fails on errors only', async () => {
  expect(await run(demo)).toEqual({ code: 0, stdout: '', stderr: 'No problems.\n' });
  const { code, stdout } = await run(faulty);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(`^${compute}:${line}: error: .*Static.* \\[invalid-value\\]\n$`),
  ]);
  expect(await run(replaced(demo, compute, 'gateway:', 'gatway:'))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(': warning: '),
  });
});

it('prints a warning that repeats once, after the errors of every cluster', async () => {
  const secrets = `${folder}infra/secrets.yml`;
  const weak = demo.get(secrets).replace(/(kubernetes_(admin|kubelet|dns)_token): .*/g, '$1: changeme');
  const other = replaced(
    saltCluster({ name: 'other' }),
    compute.replace('demo', 'other'),
    'proto: static',
    'proto: statik',
  );
  const files = new Map([...demo, ...other]).set(secrets, weak);
  const { stdout, stderr } = await run(files);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^classes\/cluster\/other\/\S+:\d+: error: /),
    expect.stringMatching(`^${secrets}:\\d+: warning: kubernetes_admin_token is commonly used`),
    '  The same in 2 more places:',
    expect.stringMatching(
      /^ {4}\S+secrets\.yml:\d+ \(kubernetes_kubelet_token\), :\d+ \(kubernetes_dns_token\)$/,
    ),
    '',
  ]);
  expect(stderr).toMatch(/^1 error, 3 warnings/);
  expect((await run(files, '--format=lines')).stdout).toMatch(/^(\S+:\d+: (error|warning): .*\n){4}$/);
});

it('prints JSON', async () => {
  expect(JSON.parse((await run(faulty, '--json')).stdout)).toEqual([
    {
      rule: 'invalid-value',
      severity: 'error',
      message: expect.stringContaining('Static'),
      file: compute,
      line,
      nodes: ['cmp01.demo.local', 'cmp02.demo.local'],
    },
  ]);
});

it('checks every cluster of a repository', async () => {
  const other = replaced(
    saltCluster({ name: 'other' }),
    compute.replace('demo', 'other'),
    'proto: static',
    'proto: statik',
  );
  const findings = JSON.parse((await run(new Map([...faulty, ...other]), '--json')).stdout);
  expect(findings.map(({ file }) => file.split('/')[2])).toEqual(['demo', 'other']);
});

it('fixes in place, keeping modes and leaving no other file', async () => {
  writeFolder(root, faulty);
  chmodSync(join(root, compute), 0o600);
  expect(await run(new Map(), '--fix')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('fixed: Change it to static'),
  });
  expect(readFolder(root)).toEqual(demo);
  expect(statSync(join(root, compute)).mode & 0o777).toBe(0o600);
});

it('applies a fix that needs a decision only when its rule is named', async () => {
  const weak = plant(pillar({ '_param:kubernetes_admin_password': 'changeme' }, 'infra/secrets.yml'));
  expect((await run(weak, '--fix')).stdout).toContain('[placeholder-secret]');
  expect((await run(weak, '--fix-rule', 'placeholder-secret')).stdout).toBe('');
  expect(await run(weak, '--fix-rule', 'nonsense')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no rule "nonsense"'),
  });
});

it('refuses more clusters than it can check in time', async () => {
  const files = Array.from({ length: 201 }, (_, index) => [`classes/cluster/c${index}/init.yml`, '']);
  const { code, stderr } = await run(new Map(files));
  expect([code, stderr]).toEqual([1, expect.stringContaining('201 clusters; the limit for check is 200')]);
});
