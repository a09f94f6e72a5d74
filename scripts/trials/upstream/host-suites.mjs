import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import fc from 'fast-check';
import { parse } from 'yaml';
import { joined, mostly, numberIn, octet, oneOf, withSlips, word } from './random-values.mjs';
import { run, scratch, verdictOf, write } from './trial-model.mjs';

const debian = join(process.env.JUDGES ?? '', 'debian');
const libraries = ['lib', 'usr/lib']
  .flatMap((folder) => readdirSync(join(debian, folder)).map((name) => join(debian, folder, name)))
  .join(':');
const runDebian = (path, ...words) =>
  run('unshare', '-n', 'env', `LD_LIBRARY_PATH=${libraries}`, join(debian, path), ...words);

// Each is a setting of ours, then the same as the program would be given it.
const bond = (ours, theirs) => [
  `bond1: {type: bond, proto: manual, mode: active-backup, slaves: ens8 ens9, ${ours}}, ens8: {type: slave, master: bond1, proto: manual}, ens9: {type: slave, master: bond1, proto: manual}`.replace(
    /mode: active-backup, (?=.*mode)/,
    '',
  ),
  `ethernets: {ens8: {}, ens9: {}}, bonds: {bond1: {interfaces: [ens8, ens9], parameters: {${theirs}}}}`,
];
const nic = (ours, theirs) => [`ens8: {type: eth, ${ours}}`, `ethernets: {ens8: {${theirs}}}`];
const addressed = (ours, theirs) =>
  nic(`address: 10.30.0.5, netmask: 255.255.255.0, ${ours}`, `addresses: [10.30.0.5/24], ${theirs}`);
const each = (values, make) => values.split(' ').map(make);

const neighbour = mostly(
  joined(oneOf('10.30.0.'), numberIn(6, 199)),
  fc.oneof(word, joined(oneOf('10.30.0.'), numberIn(256, 999))),
);
const noCount = fc.oneof(word, numberIn(-99, -1), joined(octet, oneOf('.5')));
const hexPair = fc.stringMatching(/^[a-f][0-9a-f]$/);

/** The listed values of a setting, its random ones, and what makes a setting of either. */
const interfaceSettings = [
  [
    '802.3ad balance-rr balance-xor balance-alb lacp Active-Backup',
    withSlips(oneOf('802.3ad balance-rr balance-xor balance-alb balance-tlb broadcast active-backup')),
    (mode) => bond(`mode: '${mode}'`, `mode: '${mode}'`),
  ],
  [
    'fast slow quick',
    withSlips(oneOf('fast slow')),
    (rate) => bond(`lacp_rate: '${rate}'`, `lacp-rate: '${rate}'`),
  ],
  [
    'layer2 layer3+4 encap2+3 layer4',
    withSlips(oneOf('layer2 layer2+3 layer3+4 encap2+3 encap3+4')),
    (name) => bond(`hashing-algorithm: '${name}'`, `transmit-hash-policy: '${name}'`),
  ],
  ['ens8 ens7', oneOf('ens7 ens8 ens9'), (name) => bond(`primary: ${name}`, `primary: ${name}`)],
  ['10.30.0.1 router', neighbour, (host) => bond(`arp_ip_target: [${host}]`, `arp-ip-targets: [${host}]`)],
  [
    '1500 9000 jumbo -1 1500.5',
    mostly(numberIn(1280, 9216), noCount),
    (mtu) => nic(`proto: manual, mtu: ${mtu}`, `mtu: ${mtu}`),
  ],
  [
    '52:54:00:aa:bb:cc 52-54-00-aa-bb-cc 52:54:00',
    withSlips(joined(oneOf('52:54:00:'), hexPair, oneOf(':'), hexPair, oneOf(':'), hexPair)),
    (mac) => nic(`proto: manual, hwaddr: '${mac}'`, `macaddress: '${mac}'`),
  ],
  [
    '10.30.0.6 10.30.0.256 10.30.0 host',
    neighbour,
    (host) => nic(`address: '${host}', netmask: 255.255.255.0`, `addresses: ['${host}/24']`),
  ],
  [
    '24 33',
    mostly(numberIn(16, 30), numberIn(33, 64)),
    (prefix) => nic(`address: 10.30.0.5, netmask: ${prefix}`, `addresses: [10.30.0.5/${prefix}]`),
  ],
  [
    '10.30.0.53 dns.example.org',
    neighbour,
    (host) => addressed(`name_servers: [${host}]`, `nameservers: {addresses: [${host}]}`),
  ],
  [
    '200 low -5',
    mostly(numberIn(101, 9999), noCount),
    (metric) =>
      addressed(
        `gateway: 10.30.0.1, metric: ${metric}`,
        `routes: [{to: default, via: 10.30.0.1, metric: ${metric}}]`,
      ),
  ],
  [
    '10.30.0.1 router',
    neighbour,
    (via) =>
      addressed(
        `route: {a: {address: 10.40.0.0, netmask: 255.255.0.0, gateway: ${via}}}`,
        `routes: [{to: 10.40.0.0/16, via: ${via}}]`,
      ),
  ],
  [
    '30 4094 4095 5000',
    numberIn(1, 6000),
    (id) => [
      `ens4.${id}: {type: vlan, proto: manual, use_interfaces: [ens4]}`,
      `ethernets: {ens4: {}}, vlans: {ens4.${id}: {id: ${id}, link: ens4}}`,
    ],
  ],
];

const interfaces = [
  ...interfaceSettings.flatMap(([values, , make]) => each(values, make)),
  nic('proto: static, address: 10.30.0.5', 'addresses: [10.30.0.5]'),
  [
    'ens8: {type: eth, proto: manual}, br0: {type: bridge, proto: manual, use_interfaces: [ens8]}, br1: {type: bridge, proto: manual, use_interfaces: [ens8]}',
    'ethernets: {ens8: {}}, bridges: {br0: {interfaces: [ens8]}, br1: {interfaces: [ens8]}}',
  ],
];

const cri = (line, table = '') => [`plugins."io.containerd.grpc.v1.cri"${table}`, line];
const containerd = [
  ...each('-999 "low" true', (value) => ['', `oom_score = ${value}`]),
  ...each('"/run/other" 5', (value) => ['', `state = ${value}`]),
  ...each('["io.containerd.snapshotter.v1.zfs"] ["zfs"] "zfs"', (value) => [
    '',
    `disabled_plugins = ${value}`,
  ]),
  ...each('"127.0.0.1:1338" 1338', (value) => ['metrics', `address = ${value}`]),
  ...each('10 "ten" 1.5', (value) => cri(`max_concurrent_downloads = ${value}`)),
  ...each('true "yes"', (value) => cri(`enable_selinux = ${value}`)),
  ...each('"io.containerd.runc.v2" 2', (value) =>
    cri(`runtime_type = ${value}`, '.containerd.runtimes.nvidia'),
  ),
  cri('no_such_key = 1'),
  ['plugins.cri', 'enable_selinux = true'],
];

function nested([table, line]) {
  const [name, value] = line.split(' = ');
  const steps = [...(table.match(/"[^"]*"|[^.]+/g) ?? []), name].map((step) => step.replaceAll('"', ''));
  return steps.reduceRight((inner, step) => ({ [step]: inner }), parse(value));
}

const balanced = (port, name, address) => [
  `{port: ${port}, members: {'${name}': '${address}'}}`,
  `listen api\n  bind :${port}\n  server ${name} ${address}:6443\n`,
];

const balancers = fc
  .tuple(
    mostly(numberIn(1024, 65_535), fc.oneof(numberIn(65_530, 65_540), noCount, oneOf('0 8443'))),
    mostly(word, withSlips(joined(word, oneOf('- _ . / @'), word))),
    neighbour,
  )
  .map((values) => balanced(...values));

function netplan(text) {
  chmodSync(write('root/etc/netplan/trial.yaml', text), 0o600);
  return runDebian('usr/libexec/netplan/generate', '--root-dir', join(scratch, 'root'));
}

const containerdDump = (text) =>
  runDebian('usr/bin/containerd', '--config', write('containerd.toml', text), 'config', 'dump');

// This machine may lack HAProxy's account.
const haproxy = (text) =>
  runDebian('usr/sbin/haproxy', '-c', '-f', write('haproxy.cfg', text.replace(/^ +(user|group) .*\n/gm, '')));

/** The program judges the setting in its own words, and where it takes those, the file that we write too. */
const judgeWith = (ask, file) => (setting) => {
  const result = ask(setting.theirs);
  if (!result.isOk || setting.verdict === 'refused') return verdictOf(result);
  return verdictOf(setting.errors.length > 0 ? { output: setting.errors.join() } : ask(setting.files[file]));
};

// The nodes of a trial share their addresses, differ on purpose, and its back ends are no nodes.
const ofTheTrial = ['duplicate-address', 'member-is-no-node', 'etcd-member-list', 'values-differ'];
const counts = ({ rule, severity }) => severity === 'error' && !ofTheTrial.includes(rule);
const forNetplan = ([yaml, theirs]) => ({ yaml, theirs: `network: {version: 2, ${theirs}}` });

export const hostSuites = {
  netplan: {
    role: 'compute',
    key: (yaml) => `linux: {network: {interface: {${yaml}}}}`,
    counts,
    listed: interfaces.map(forNetplan),
    random: fc.oneof(...interfaceSettings.map(([, values, make]) => values.map(make))).map(forNetplan),
    draws: 100,
    judge: judgeWith(netplan, '/etc/netplan/60-cluster-model.yaml'),
  },
  containerd: {
    role: 'compute',
    key: (yaml) => `kubeadm: {runtime: {containerd: ${yaml}}}`,
    counts,
    listed: containerd.map(([table, line]) => ({
      yaml: JSON.stringify(nested([table, line])),
      theirs: `version = 2\n${table && `[${table}]`}\n${line}\n`,
    })),
    judge: judgeWith(containerdDump, '/etc/containerd/config.toml'),
  },
  haproxy: {
    role: 'control',
    key: (yaml) => `kubeadm: {endpoint: ${yaml}}`,
    counts,
    // `check` says of a misnamed back end only that it is no node.
    countsRendering: true,
    random: balancers.map(([yaml, theirs]) => ({ yaml, theirs })),
    draws: 60,
    judge: judgeWith(haproxy, '/etc/haproxy/haproxy.cfg'),
  },
};
