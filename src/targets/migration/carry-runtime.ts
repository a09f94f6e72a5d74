import { textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { passwordInUrl } from '../../yaml/secret-keys';
import type { Carrier } from './carrier';

const option = (name: string): string => `docker:host:options:${name}`;
const registries = ['kubeadm', 'runtime', 'registries'];

function carryLogLimits(carrier: Carrier): void {
  const [size, count] = [option('log-opts:max-size'), option('log-opts:max-file')];
  const [, amount, unit = ''] = /^(\d+)([kmg]?)b?$/i.exec(textOf(carrier.read(size)) ?? '') ?? [];
  if (amount)
    carrier.set('kubeadm:kubelet:containerLogMaxSize', amount + (unit && `${unit.toUpperCase()}i`), size);
  const files = Number(textOf(carrier.read(count)));
  if (files > 1) carrier.set('kubeadm:kubelet:containerLogMaxFiles', files, count);
  else carrier.leave(count, 'The kubelet keeps at least two log files.');
}

/** Docker's settings, as containerd and the kubelet take them. */
export function carryRuntime(carrier: Carrier): void {
  /** Whether the key is set, and to nothing that the new model must not hold. */
  function isCarried(from: string): boolean {
    const texts = carrier.texts(from);
    const hasPassword = texts.some((text) => text.search(passwordInUrl) >= 0);
    if (hasPassword)
      carrier.leave(from, 'It holds a password, which a kubeadm model takes from an Ansible variable.');
    return texts.length > 0 && !hasPassword;
  }
  if (isCarried(option('registry-mirrors')))
    carrier.copy(option('registry-mirrors'), [...registries, 'docker.io', 'mirrors']);
  for (const from of [option('insecure-registries'), 'docker:host:insecure_registries']) {
    const hosts = carrier.texts(from).map((host) => host.replace(/^https?:\/\/|\/$/g, ''));
    const hasRange = hosts.some((host) => host.includes('/'));
    for (const host of hosts.filter((each) => !each.includes('/')))
      carrier.set([...registries, host, 'insecure'], true, hasRange ? undefined : from);
    if (hasRange)
      carrier.leave(from, 'Its hosts are carried over, and its ranges are not: containerd takes none.');
  }
  for (const name of ['graph', 'data-root']) carrier.copy(option(name), 'kubeadm:runtime:dataFolder');
  carryLogLimits(carrier);

  const proxy = (name: string): string => `docker:host:proxy:${name}`;
  const url = [proxy('https'), proxy('http')].find(isCarried);
  if (!url || !isTruthy(carrier.read(proxy('enabled')))) return;
  const same = [proxy('http')].filter((other) => carrier.read(other) === carrier.read(url));
  carrier.set('kubeadm:firewall:proxy:url', carrier.read(url), url, proxy('enabled'), ...same);
  carrier.copy(proxy('no_proxy'), 'kubeadm:firewall:proxy:direct');
}
