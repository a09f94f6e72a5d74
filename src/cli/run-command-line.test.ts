import { afterEach, expect, it, vi } from 'vitest';
import { version } from '../../package.json';
import { projectRoot } from '../test-support/environment';
import { commands, runCommandLine } from './run-command-line';

async function run(...args) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const code = await runCommandLine(args);
  return { code, stdout: stdout.mock.calls.join(''), stderr: stderr.mock.calls.join('') };
}

afterEach(() => vi.restoreAllMocks());

it('prints its version', async () => {
  expect(await run('--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

it.each(Object.keys(commands))('has help for %s', async (name) => {
  expect(await run(name, '--help')).toEqual({
    code: 0,
    stdout: expect.stringMatching(`^Usage: cluster-model \\[?${name}`),
    stderr: '',
  });
});

it.each([
  [['constructor'], 'there is no command "constructor"'],
  [['--prot', '1'], '--prot'],
  [['serve', '--port', '70000'], 'from 0 to 65535'],
])('exits with 2 on %j', async (args, message) => {
  expect(await run(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

it('exits with 1 and one line on a model that cannot be read', async () => {
  expect(await run('inventory', `${projectRoot}LICENSE`)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^cluster-model: .*LICENSE: This is not a zip.*\n$/),
  });
});
