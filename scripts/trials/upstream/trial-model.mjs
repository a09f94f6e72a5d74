import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync, chmodSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import process from 'node:process';

export const projectPath = (path) => join(import.meta.dirname, '../../..', path);
export const program = (name) => join(process.env.JUDGES ?? '', 'kubernetes/bin', name);

export function run(command, ...words) {
  const result = spawnSync(command, words, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (result.error) throw result.error;
  return { isOk: result.status === 0, stdout: result.stdout, output: result.stdout + result.stderr };
}

/** Runs a real program where it has no network. */
export const runAlone = (name, ...words) => run('unshare', '-n', program(name), ...words);

/** The version of the real programs, such as `1.34.3`. */
export const version = /\d+\.\d+\.\d+/.exec(run(program('kubeadm'), 'version', '-o', 'short').stdout)[0];

export const scratch = mkdtempSync(join(tmpdir(), 'trial-'));
chmodSync(scratch, 0o755);
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function write(path, text) {
  const file = join(scratch, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

export function clusterModel(...words) {
  return run(process.execPath, projectPath('dist/cli/cluster-model.js'), ...words);
}

/** A new model of one control node, for the real programs' version. Returns its folder. */
export function newModel(name) {
  const folder = join(scratch, name);
  const options = ['--name=demo', '--target=kubeadm', '--control=1', '--compute=0'];
  const made = clusterModel('new', folder, ...options, `--kubernetes-version=${version}`);
  if (!made.isOk) throw new Error(made.output);
  return folder;
}

export const verdictOf = ({ isOk, output }) => ({ verdict: isOk ? 'accepted' : 'refused', output });
