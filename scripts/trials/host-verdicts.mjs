// Compares what `check` says of interfaces and containerd's keys with what netplan and containerd say.
// usage (as root): JUDGES=DIR node scripts/trials/host-verdicts.mjs
import console from 'node:console';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { parse, stringify } from 'yaml';
import { clusterModel, newModel, run, scratch, write } from './upstream/trial-model.mjs';

const debian = join(process.env.JUDGES ?? '', 'debian');
process.env.LD_LIBRARY_PATH = ['lib', 'usr/lib']
  .flatMap((folder) => readdirSync(join(debian, folder)).map((name) => join(debian, folder, name)))
  .join(':');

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

const interfaces = [
  ...each('802.3ad balance-rr balance-xor balance-alb lacp Active-Backup', (mode) =>
    bond(`mode: ${mode}`, `mode: ${mode}`),
  ),
  ...each('fast slow quick', (rate) => bond(`lacp_rate: ${rate}`, `lacp-rate: ${rate}`)),
  ...each('layer2 layer3+4 encap2+3 layer4', (name) =>
    bond(`hashing-algorithm: ${name}`, `transmit-hash-policy: ${name}`),
  ),
  ...each('ens8 ens7', (name) => bond(`primary: ${name}`, `primary: ${name}`)),
  ...each('10.30.0.1 router', (host) => bond(`arp_ip_target: [${host}]`, `arp-ip-targets: [${host}]`)),
  ...each('1500 9000 jumbo -1 1500.5', (mtu) => nic(`proto: manual, mtu: ${mtu}`, `mtu: ${mtu}`)),
  ...each('52:54:00:aa:bb:cc 52-54-00-aa-bb-cc 52:54:00', (mac) =>
    nic(`proto: manual, hwaddr: '${mac}'`, `macaddress: '${mac}'`),
  ),
  ...each('10.30.0.6 10.30.0.256 10.30.0 host', (host) =>
    nic(`address: '${host}', netmask: 255.255.255.0`, `addresses: ['${host}/24']`),
  ),
  ...each('24 33', (prefix) =>
    nic(`address: 10.30.0.5, netmask: ${prefix}`, `addresses: [10.30.0.5/${prefix}]`),
  ),
  nic('proto: static, address: 10.30.0.5', 'addresses: [10.30.0.5]'),
  ...each('10.30.0.53 dns.example.org', (host) =>
    addressed(`name_servers: [${host}]`, `nameservers: {addresses: [${host}]}`),
  ),
  ...each('200 low -5', (metric) =>
    addressed(
      `gateway: 10.30.0.1, metric: ${metric}`,
      `routes: [{to: default, via: 10.30.0.1, metric: ${metric}}]`,
    ),
  ),
  ...each('10.30.0.1 router', (via) =>
    addressed(
      `route: {a: {address: 10.40.0.0, netmask: 255.255.0.0, gateway: ${via}}}`,
      `routes: [{to: 10.40.0.0/16, via: ${via}}]`,
    ),
  ),
  ...each('30 4094 4095 5000', (id) => [
    `ens4.${id}: {type: vlan, proto: manual, use_interfaces: [ens4]}`,
    `ethernets: {ens4: {}}, vlans: {ens4.${id}: {id: ${id}, link: ens4}}`,
  ]),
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

function netplanAccepts(name, text) {
  chmodSync(write(`${name}/etc/netplan/trial.yaml`, text), 0o600);
  return run('unshare', '-n', join(debian, 'usr/libexec/netplan/generate'), '--root-dir', join(scratch, name))
    .isOk;
}

const containerdAccepts = (name, text) =>
  run(
    'unshare',
    '-n',
    join(debian, 'usr/bin/containerd'),
    '--config',
    write(`${name}.toml`, text),
    'config',
    'dump',
  ).isOk;

const cases = [
  ...interfaces.map(([ours, theirs]) => ({
    setting: ours,
    parameters: { linux: { network: { interface: parse(`{${ours}}`) } } },
    accepts: netplanAccepts,
    theirs: `network: {version: 2, ${theirs}}`,
    file: '/etc/netplan/60-cluster-model.yaml',
  })),
  ...containerd.map(([table, line]) => ({
    setting: `[${table}] ${line}`,
    parameters: { kubeadm: { runtime: { containerd: nested([table, line]) } } },
    accepts: containerdAccepts,
    theirs: `version = 2\n${table && `[${table}]`}\n${line}\n`,
    file: '/etc/containerd/config.toml',
  })),
];

const model = newModel('hosts');
for (const [index, { parameters }] of cases.entries()) {
  const own = { single_address: `10.20.0.${100 + index}`, deploy_address: `10.10.0.${100 + index}` };
  const node = {
    classes: ['cluster.demo.kubernetes.compute', `cluster.demo.setting${index}`],
    parameters: { _param: own, linux: { system: { name: `node${index}`, domain: 'trial' } } },
  };
  const text = stringify({ parameters }, { version: '1.1' }).replace('10.30.0.5', `10.30.0.${100 + index}`);
  write(`hosts/classes/cluster/demo/setting${index}.yml`, text);
  write(`hosts/nodes/node${index}.trial.yml`, stringify(node));
}
const errors = JSON.parse(clusterModel('check', model, '--json').stdout).filter(
  ({ severity }) => severity === 'error',
);
const rendered = JSON.parse(clusterModel('render', model, '--json').stdout);

const wrong = cases.filter(({ setting, accepts, theirs, file }, index) => {
  const node = `node${index}.trial`;
  const found = errors.filter(({ nodes }) => nodes.includes(node)).map(({ message }) => message);
  const isAccepted = accepts(`theirs${index}`, theirs);
  const agrees = isAccepted
    ? found.length === 0 &&
      rendered[node].errors.length === 0 &&
      accepts(`ours${index}`, rendered[node].files[file])
    : found.length > 0;
  if (!agrees)
    console.log(
      `FAIL ${setting}: the program ${isAccepted ? 'accepts' : 'refuses'} it. ${[...found, ...rendered[node].errors].join(' ')}`,
    );
  return !agrees;
});
console.log(`netplan and containerd: ${cases.length - wrong.length} of ${cases.length} verdicts agree`);
process.exitCode = wrong.length > 0 ? 1 : 0;
