import { PillarKey } from '../../../../spec/pillar-key';
import type { Line, Preview } from '../../../../spec/preview';
import { dig, type Value } from '../../../../yaml/value';
import { etcdJoinPath, hostFilesPath } from '../../nodes/join-etcd';
import { buildPreview } from '../build-preview';

const etcdDefaultsPath = '/etc/default/etcd';

const loopback = '127.0.0.1';

export function renderEtcdDefaults(pillar: Value): Preview[] {
  if (dig(pillar, 'etcd', 'server') === undefined) return [];
  const root = PillarKey.root(pillar);
  const server = root.at('etcd', 'server');
  if (!server.at('enabled').isTrue() && root.errors.length === 0) return [];
  // As a static pod, etcd takes its settings from a manifest.
  if (server.at('engine').value === 'kubernetes') return [];
  const lines = server.at('proxy').isSet ? proxyLines(server) : memberLines(server, root);
  const defaults = buildPreview({ path: etcdDefaultsPath, language: 'shell', lines, errors: root.errors });
  const join = joinContents(root);
  if (typeof join.value !== 'string') return [defaults];
  const help = `systemd reads this after ${etcdDefaultsPath}, so the node joins the etcd that runs.`;
  const joinLines = join.value
    .trimEnd()
    .split('\n')
    .map((text) => ({ text, help, key: join }));
  return [defaults, buildPreview({ path: etcdJoinPath, language: 'shell', lines: joinLines, errors: [] })];
}

function joinContents(root: PillarKey): PillarKey {
  return root.at(...hostFilesPath, etcdJoinPath, 'contents');
}

function setting(name: string, value: string, help: string, key?: PillarKey): Line {
  return { text: `ETCD_${name}="${value}"`, help, key, value };
}

function proxyLines(server: PillarKey): Line[] {
  const help = 'Runs etcd as a proxy. Any value of the key turns this on, even false.';
  // Without TLS the formula drops the colon from each URL.
  const prefix = server.enables('ssl') ? 'https://' : 'http//';
  return [setting('PROXY', 'on', help, server.at('proxy')), initialCluster(server, prefix)];
}

function memberLines(server: PillarKey, root: PillarKey): Line[] {
  const name = root.at('linux', 'system', 'name');
  const host = server.at('bind', 'host');
  const token = server.at('token');
  const prefix = urlPrefix(server);
  const peerUrl = `${prefix}${host.text()}:2380`;
  const clientUrl = `${prefix}${host.text()}:4001`;
  const listenUrls = [...(host.value === loopback ? [] : [clientUrl]), `http://${loopback}:4001`].join(',');
  return [
    setting('NAME', name.text(), 'This member’s name. It must be among the members.', name),
    setting('DATA_DIR', '/var/lib/etcd/default', 'The folder that holds the data.'),
    setting('HEARTBEAT_INTERVAL', '250', 'Milliseconds between the leader’s heartbeats.'),
    setting('ELECTION_TIMEOUT', '5000', 'Milliseconds without a heartbeat before an election.'),
    setting('LISTEN_PEER_URLS', peerUrl, 'Where it listens for the other members.', host),
    setting('LISTEN_CLIENT_URLS', listenUrls, 'Where it listens for clients. bind:port is ignored.', host),
    setting('INITIAL_ADVERTISE_PEER_URLS', peerUrl, 'Where the other members reach it.', host),
    initialCluster(server, prefix),
    setting(
      'INITIAL_CLUSTER_STATE',
      'new',
      joinContents(root).isSet
        ? `Without effect: ${etcdJoinPath} overrides it.`
        : 'Salt writes “existing” once the cluster is healthy.',
    ),
    setting(
      'INITIAL_CLUSTER_TOKEN',
      token.text(),
      'Keeps this cluster apart from others as it forms.',
      token,
    ),
    setting('ADVERTISE_CLIENT_URLS', clientUrl, 'Where clients reach it.', host),
    ...(server.enables('ssl') ? tlsLines(server.at('ssl', 'enabled')) : []),
  ];
}

function urlPrefix(server: PillarKey): string {
  return server.enables('ssl') ? 'https://' : 'http://';
}

function initialCluster(server: PillarKey, prefix: string): Line {
  const members = server.at('members');
  const entries = members.items().map((member) => {
    const name = member.at('name').text();
    if (server.at('bind', 'host').text() === loopback) return `${name}=${urlPrefix(server)}${loopback}:2380`;
    return `${name}=${prefix}${member.at('host').text()}:2380`;
  });
  // Bound to loopback, the formula expects one member and writes no commas.
  const separator = server.at('bind', 'host').value === loopback ? '' : ',';
  return setting('INITIAL_CLUSTER', entries.join(separator), 'The members that form the cluster.', members);
}

function tlsLines(key: PillarKey): Line[] {
  return ['', 'PEER_'].flatMap((side) => {
    const others = side ? 'other members' : 'clients';
    return [
      setting(
        `${side}CERT_FILE`,
        '/var/lib/etcd/etcd-server.crt',
        `The certificate shown to ${others}.`,
        key,
      ),
      setting(`${side}KEY_FILE`, '/var/lib/etcd/etcd-server.key', 'That certificate’s key.', key),
      { text: `ETCD_${side}CLIENT_CERT_AUTH=true`, help: `Asks ${others} for a certificate.`, key },
      setting(`${side}TRUSTED_CA_FILE`, '/var/lib/etcd/ca.pem', `The CA that signs for ${others}.`, key),
    ];
  });
}
