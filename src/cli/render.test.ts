import { afterEach, expect, test, vi } from 'vitest';
import { saltCluster } from '../test-support/clusters';
import { withFolder } from '../test-support/folders';
import { ModelError, UsageError } from './command';
import { render } from './render';

const cluster = saltCluster({ control: 1, compute: 1 });

async function run(args, files = cluster) {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const code = await withFolder(files, (folder) => render([folder, ...args.split(' ')]));
  return { code, output: stdout.mock.calls.join('') };
}

afterEach(() => vi.restoreAllMocks());

test('prints one file of one node bare, for the chosen version', async () => {
  const { code, output } = await run('cmp01 --file /etc/default/kubelet --kubernetes-version 1.7');
  expect(code).toBe(0);
  expect(output).toMatch(/^DAEMON_ARGS="\\\n[^]*--hostname-override=cmp01 [^]*\n"\n$/);
  expect(output).not.toContain('--fail-swap-on');
});

test('prints JSON for every node even when some have errors', async () => {
  const files = new Map([
    ['nodes/good.yml', 'parameters: {docker: {host: {enabled: true, options: {}}}}'],
    ['nodes/no-options.yml', 'parameters: {docker: {host: {enabled: true}}}'],
    ['nodes/unresolved.yml', 'parameters: {a: "${b}"}'],
  ]);
  const { code, output } = await run('--json', files);
  expect(code).toBe(1);
  expect(JSON.parse(output)).toMatchObject({
    good: { files: { '/etc/docker/daemon.json': '{\n}\n' }, errors: [] },
    'no-options': { errors: [expect.stringMatching('^/etc/docker/daemon.json: docker:host:options')] },
    unresolved: { errors: [expect.stringMatching('^nodes/unresolved.yml:1: ')] },
  });
});

test.each([
  ['--formula 2019', UsageError],
  ['--kubernetes-version latest', UsageError],
  ['cmp99', ModelError],
  ['cmp01 --file /etc/default/etcd', ModelError],
])('refuses %s', async (args, error) => {
  await expect(run(args)).rejects.toThrow(error);
});
