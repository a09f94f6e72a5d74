import type { Preview } from '../../../spec/preview';
import { hasIpv6, nodeAddresses } from './node-addresses';
import { lineFrom, nodeFile } from './node-file';
import { nodePaths } from './paths';
import {
  entriesIn,
  entryName,
  isGiven,
  itemsIn,
  matching,
  oneLine,
  type Reading,
  wellFormed,
  wordOf,
} from './reading';

export function renderModules(reading: Reading): Preview {
  const further = itemsIn(reading.key('kubeadm:machine:modules')).map((key) => lineFrom(key, wordOf(key)));
  return nodeFile('/etc/modules-load.d/kubernetes.conf', 'plaintext', reading, [
    'overlay',
    'br_netfilter',
    ...further,
  ]);
}

const forwarding = [
  'net.ipv4.ip_forward',
  'net.bridge.bridge-nf-call-iptables',
  'net.bridge.bridge-nf-call-ip6tables',
];

const ipv6Forwarding = ['net.ipv6.conf.all.forwarding', 'net.ipv6.conf.default.forwarding'];

export function renderSysctl(reading: Reading): Preview {
  const given = new Map(entriesIn(reading.key('kubeadm:machine:sysctl')));
  const ours = [...forwarding, ...(hasIpv6(reading) ? ipv6Forwarding : [])];
  return nodeFile('/etc/sysctl.d/90-kubernetes.conf', 'plaintext', reading, [
    ...ours.filter((name) => !given.has(name)).map((name) => `${name} = 1`),
    ...[...given.values()].map((key) =>
      lineFrom(
        key,
        `${entryName(key, /^[\w.*/-]+$/)} = ${typeof key.value === 'boolean' ? Number(key.value) : wordOf(key, oneLine)}`,
      ),
    ),
  ]);
}

export function renderNames(reading: Reading): Preview[] {
  const [name, domain] = [reading.key('linux:system:name'), reading.key('linux:system:domain')];
  const hostname = wordOf(name);
  const names = isGiven(domain) ? `${hostname}.${wordOf(domain)} ${hostname}` : hostname;
  const others = entriesIn(reading.key('linux:network:host')).map(([, entry]) =>
    lineFrom(
      entry.at('address'),
      [entry.at('address'), ...itemsIn(entry.at('names'))].map((key) => wordOf(key)).join(' '),
    ),
  );
  const own = nodeAddresses(reading).map((address) => lineFrom(address, `${wordOf(address)} ${names}`));
  return [
    nodeFile('/etc/hostname', 'plaintext', reading, [lineFrom(name, hostname)]),
    nodeFile('/etc/hosts', 'plaintext', reading, [
      '127.0.0.1 localhost',
      '::1 localhost ip6-localhost ip6-loopback',
      ...own,
      ...others,
    ]),
  ];
}

export function renderTimeServers(reading: Reading): Preview[] {
  const key = reading.key('kubeadm:machine:timeServers');
  const servers = itemsIn(key).map((each) => wordOf(each));
  const lines = ['[Time]', lineFrom(key, `NTP=${servers.join(' ')}`)];
  return servers.length > 0
    ? [nodeFile('/etc/systemd/timesyncd.conf.d/cluster-model.conf', 'plaintext', reading, lines)]
    : [];
}

export function renderAuthority(reading: Reading): Preview[] {
  const ca = wellFormed(reading.key('kubeadm:firewall:ca'));
  return ca ? [nodeFile(nodePaths.authority, 'plaintext', reading, [lineFrom(ca, ca.text())])] : [];
}

const publicKey = /^(\P{Cc}* )?(ssh|ecdsa|sk)-\S+ AAAA\P{Cc}*$/u;

/** In a file of their own, so that a key that leaves the model leaves the machine, and no other key does. */
export function renderAdmins(reading: Reading): Preview[] {
  const keys = entriesIn(reading.key('kubeadm:machine:admins')).flatMap(([, admin]) => itemsIn(admin));
  if (keys.length === 0) return [];
  const user = wordOf(reading.key('kubeadm:machine:user'), /^\w[\w.-]*$/);
  return [
    nodeFile(
      `/etc/ssh/cluster-admins/${user}`,
      'plaintext',
      reading,
      keys.map((key) => lineFrom(key, matching(key, publicKey, 'a public SSH key on one line').text())),
    ),
    nodeFile('/etc/ssh/sshd_config.d/60-cluster-admins.conf', 'plaintext', reading, [
      'AuthorizedKeysFile .ssh/authorized_keys .ssh/authorized_keys2 /etc/ssh/cluster-admins/%u',
    ]),
  ];
}
