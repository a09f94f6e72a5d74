import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { setTimeout } from 'node:timers/promises';
import { parse } from 'yaml';
import { program, run, scratch, write } from '../upstream/trial-model.mjs';

const root = join(scratch, 'root');
const newerThanDebiansEtcd = /^--(feature-gates|watch-progress-notify-interval|experimental-)/;

/** The output of a command that must succeed. */
export function must(command, ...words) {
  const { isOk, stdout, output } = run(command, ...words);
  if (!isOk) throw new Error(`${[command.split('/').at(-1), ...words].join(' ')}\n${output.slice(-1500)}`);
  return stdout;
}

function flagsOf(name) {
  const { spec } = parse(readFileSync(join(root, `etc/kubernetes/manifests/${name}.yaml`), 'utf8'));
  return spec.containers[0].command.slice(1).map((word) => word.replace(/=\/(etc|var)\//, `=${root}/$1/`));
}

function start(command, words) {
  const log = openSync(join(scratch, 'servers.log'), 'a');
  const child = spawn(command, words, { stdio: ['ignore', log, log] });
  child.unref();
  process.prependListener('exit', () => child.kill('SIGKILL'));
}

/**
 * Runs etcd and the API server of an exported node as kubeadm sets them up, and so with the model's Pod
 * Security. The caller must be in a network namespace of its own. Returns the path of a kubeconfig.
 */
export async function startApiServer(nodeFolder) {
  cpSync(nodeFolder, root, { recursive: true });
  const provider = { secretbox: { keys: [{ name: 'key', secret: randomBytes(32).toString('base64') }] } };
  const resources = [{ resources: ['secrets'], providers: [provider] }];
  const encryption = { apiVersion: 'apiserver.config.k8s.io/v1', kind: 'EncryptionConfiguration', resources };
  write('root/etc/kubernetes/apiserver/encryption.yaml', JSON.stringify(encryption));
  write('root/tmp/.keep', '');
  write('root/var/log/kubernetes/.keep', '');

  const config = '/etc/kubernetes/kubeadm.yaml';
  const [, address] = /advertiseAddress: (\S+)/.exec(readFileSync(join(root, config), 'utf8'));
  must('ip', 'link', 'set', 'lo', 'up');
  must('ip', 'address', 'add', address, 'dev', 'lo');
  for (const phase of ['certs all', 'kubeconfig all', 'etcd local', 'control-plane apiserver'])
    must(program('kubeadm'), '--rootfs', root, 'init', 'phase', ...phase.split(' '), '--config', config);
  const etcdFlags = flagsOf('etcd').filter((flag) => !newerThanDebiansEtcd.test(flag));
  start(join(process.env.JUDGES, 'debian/usr/bin/etcd'), etcdFlags);
  start(program('kube-apiserver'), flagsOf('kube-apiserver'));

  const admin = readFileSync(join(root, 'etc/kubernetes/super-admin.conf'), 'utf8');
  const kubeconfig = write('kubeconfig', admin.replace(/server: .*/, `server: https://${address}:6443`));
  for (let tries = 0; tries < 180; tries++) {
    if (run(program('kubectl'), '--kubeconfig', kubeconfig, 'get', '--raw', '/readyz').isOk)
      return kubeconfig;
    await setTimeout(1000);
  }
  throw new Error(
    `The API server did not start.\n${readFileSync(join(scratch, 'servers.log'), 'utf8').slice(-1500)}`,
  );
}
