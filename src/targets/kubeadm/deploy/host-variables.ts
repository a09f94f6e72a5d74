import { formatAddress, usualSpelling } from '../../../net/address';
import { addressingsOf } from '../../../spec/interface';
import type { PillarKey } from '../../../spec/pillar-key';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { isNic } from '../../linux/node-keys';
import { readInterfaces } from '../../linux/read-interfaces';
import { mirrorOf } from '../render/mirrors';
import { proxyUrl } from '../render/proxy';
import { entriesIn, entryName, isGiven, itemsIn, type Reading, wordOf } from '../render/reading';
import { labelsOf } from '../render/registration';
import { runtimeName } from '../render/runtime';
import { fixedValues } from './fixed-settings';

export type Variables = Record<string, unknown>;

// Ansible evaluates braces in a variable, and a program takes a leading dash for an option. None of these has either.
export const plainName = /^\w[\w.-]*$/;
export const hostOrAddress = /^[\w:][\w.:-]*$/;
const jumpHosts = /^(?:(?:^|,)(?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[\da-f:]+\])(?::\d+)?)+$/i;
const packageName = /^[a-z\d][a-z\d+.:-]*(=[\w+.:~*-]+)?$/;

/** ClusterConfiguration's `clusterName`, fit to name the cluster's backups. */
export function plainClusterName(given: Value | undefined): string {
  return (
    textOf(given)
      ?.match(/\w[\w.-]*/g)
      ?.join('-') ?? 'kubernetes'
  );
}

function wordIfGiven(key: PillarKey, allowed: RegExp): string | undefined {
  return isGiven(key) && key.value !== '' ? wordOf(key, allowed) : undefined;
}

function loginAt(server: PillarKey): Variables | undefined {
  const [username, variable] = [server.at('username'), server.at('passwordVariable')];
  if (!isGiven(username) && !isGiven(variable)) return undefined;
  return { username: wordOf(username, /^[^\s:{}]+$/), variable: wordOf(variable, /^[a-z_]\w*$/i) };
}

function registryLogins(reading: Reading): Variables[] {
  return entriesIn(reading.key('kubeadm:runtime:registries')).flatMap(([, registry]) => {
    const login = loginAt(registry);
    return login ? { registry: entryName(registry, hostOrAddress), ...login } : [];
  });
}

function proxyLogin(reading: Reading): Variables | undefined {
  const url = proxyUrl(reading);
  const login = url && loginAt(reading.key('kubeadm:firewall:proxy'));
  return login && { url: url.text().replace(/\/$/, ''), ...login };
}

/** The host's key is known by the node's name, since its address may change in the middle of a run. */
function sshOptions(name: string, bastion: string | undefined): string {
  const options = [`HostKeyAlias=${name}`, 'StrictHostKeyChecking=accept-new', 'ServerAliveInterval=10'];
  return [...options, ...(bastion ? [`ProxyJump=${bastion}`] : [])].map((option) => `-o ${option}`).join(' ');
}

/** What the playbook must know of a node, beside its files. */
export function hostVariables(name: string, reading: Reading, paths: readonly string[]): Variables {
  const machine = (key: string): PillarKey => reading.key(`kubeadm:machine:${key}`);
  const devices = readInterfaces(reading.pillar).filter(({ settings }) => settings !== null);
  const enabled = devices.filter(({ isEnabled }) => isEnabled);
  const fixed = enabled
    .filter(({ proto }) => proto === 'static')
    .flatMap(addressingsOf)
    .flatMap(({ address }) => (address ? formatAddress(address.value) : []));
  // One that is found by its MAC address has another name until netplan has run.
  const nics = [
    ...enabled.filter(isNic).map(({ name, settings }) => textOf(dig(settings, 'mac'))?.toLowerCase() ?? name),
    ...enabled
      .flatMap(({ lower }) => lower.map(({ value }) => value))
      .filter((name) => !devices.some((each) => each.name === name)),
  ];
  const own = usualSpelling(wordOf(reading.key('kubeadm:node:address'), hostOrAddress));
  const before = usualSpelling(wordIfGiven(machine('address'), hostOrAddress) ?? own);
  return {
    ansible_host: before,
    ansible_user: wordIfGiven(machine('user'), plainName),
    ansible_port: Number(wordOf(machine('port'), /^\d+$/)),
    ansible_ssh_common_args: sshOptions(name, wordIfGiven(machine('bastion'), jumpHosts)),
    // An address that the machine gives up may since have gone to another, so it is tried last.
    ssh_addresses: before === own || fixed.includes(before) ? [before] : [own, before],
    node_name: wordOf(reading.key('linux:system:name'), plainName),
    node_address: own,
    node_fixed_addresses: fixed,
    node_nics: [...new Set(nics)].map((name) =>
      wordOf(reading.key('linux:network:interface').withValue(name), hostOrAddress),
    ),
    node_runtime: runtimeName(reading),
    node_allows_swap: reading.is('kubeadm:kubelet:failSwapOn', false),
    node_needs_resolved: !isGiven(reading.key('kubeadm:kubelet:resolvConf')),
    node_packages: itemsIn(machine('packages')).map((key) => wordOf(key, packageName)),
    node_labels: labelsOf(reading).map((pair) => pair.join('=')),
    node_registry_logins: registryLogins(reading),
    node_proxy_login: proxyLogin(reading),
    kubernetes_mirror: mirrorOf(reading, 'kubernetes')?.text(),
    docker_mirror: mirrorOf(reading, 'docker')?.text(),
    download_mirror: mirrorOf(reading, 'downloads')?.text(),
    node_fixed: fixedValues(reading, 'node'),
    node_files: [...paths],
  };
}
