// The etcd formula has no key for the initial cluster state. It writes "new" unless the node itself can already
// reach a healthy cluster, which a fresh one cannot. So systemd is given a second file, which it reads later.
import type { Draft } from '../../../edit/draft';
import { scopeFile } from '../../../edit/nodes/scope-file';
import { Refusal } from '../../../edit/outcome';
import { removeEverywhere, requireNode } from '../../../edit/sources';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';

export const etcdJoinPath = '/etc/default/etcd-join';
export const hostFilesPath = ['linux', 'system', 'file'];

const joinFiles = new Map([
  [etcdJoinPath, 'ETCD_INITIAL_CLUSTER_STATE="existing"'],
  ['/etc/systemd/system/etcd.service.d/join.conf', `[Service]\nEnvironmentFile=${etcdJoinPath}`],
]);

/** Makes a new control node join the etcd cluster that runs, instead of founding one. */
export function joinEtcd(draft: Draft, hostnames: readonly string[]): void {
  const [hostname] = hostnames;
  if (hostname === undefined || hostnames.length > 1)
    throw new Refusal(
      'A running etcd takes one new member at a time. Add one control node, deploy it, then add the next.',
    );
  const file = scopeFile(draft, { kind: 'node', node: hostname });
  const { project } = draft;
  const server = dig(project.resolve(requireNode(project, hostname).name).parameters, 'etcd', 'server');
  if (server === undefined) return;
  if (dig(server, 'engine') === 'kubernetes')
    throw new Refusal(
      'With etcd:server:engine set to kubernetes, the formula always founds a new etcd cluster, so no node can join.',
    );

  const scheme = dig(server, 'ssl', 'enabled') ? 'https' : 'http';
  const command = `etcdctl member add ${hostname} ${scheme}://${textOf(dig(server, 'bind', 'host'))}:2380`;
  const comment = `Joins the running etcd. First, on a member: . /var/lib/etcd/configenv; ${command}`;
  for (const [path, contents] of joinFiles) {
    const value = new Map([['contents', contents]]);
    draft.edit(file, {
      set: ['parameters', ...hostFilesPath, path],
      value,
      ...(path === etcdJoinPath && { comment }),
    });
  }
  draft.note(
    `To deploy ${hostname}: apply its linux and salt.minion.cert states. On a running control node, run “. /var/lib/etcd/configenv; ${command}”. Apply the etcd state to ${hostname} at once, and then all states to the control nodes, one at a time.`,
    { file, line: 1 },
  );
}

/** In a cluster that has yet to run, every member founds etcd. */
export function foundEtcdAnew(draft: Draft): void {
  for (const path of joinFiles.keys()) removeEverywhere(draft, [...hostFilesPath, path]);
}
