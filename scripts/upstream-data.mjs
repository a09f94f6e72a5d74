// Writes the names and types of Kubernetes' fields, feature gates and flags, and of dockerd's keys, by version.
// usage: node scripts/upstream-data.mjs KUBERNETES MOBY
// Each is a folder of checkouts that are named by their versions, such as 1.33 and 20.10.
// A checkout of Kubernetes has its built programs in bin/ if they can be had, and its kubeadm's etcd in etcd/.
import console from 'node:console';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { readDockerdKeys } from './upstream/dockerd.mjs';
import { readFields } from './upstream/fields.mjs';
import { areFlagsExact, flagFolders, readEtcdFlags, readFlags } from './upstream/flags.mjs';
import { readGateNeeds, readGates, readKubeadmGates } from './upstream/gates.mjs';
import { staging } from './upstream/go-source.mjs';

const [kubernetes, moby] = process.argv.slice(2);
if (!moby) {
  console.error('usage: node scripts/upstream-data.mjs KUBERNETES MOBY');
  process.exit(2);
}

function checkoutsIn(folder, versionOf) {
  return readdirSync(folder)
    .filter((name) => /^\d+(\.\d+)?$/.test(name))
    .map((name) => ({ root: join(folder, name), version: versionOf(...name.split('.').map(Number)) }))
    .sort((a, b) => a.version - b.version);
}

const ofEitherTarget = checkoutsIn(kubernetes, (_, minor) => minor);
const ofKubeadm = ofEitherTarget.filter(({ version }) => version >= 33);
const fieldsOf = (file, type) => ({ read: ({ root }) => readFields(root, file, type) });

const tables = {
  kubeletFields: fieldsOf(staging('kubelet/config/v1beta1/types.go'), 'KubeletConfiguration'),
  clusterFields: fieldsOf('cmd/kubeadm/app/apis/kubeadm/v1beta4/types.go', 'ClusterConfiguration'),
  proxyFields: fieldsOf(staging('kube-proxy/config/v1alpha1/types.go'), 'KubeProxyConfiguration'),
  gates: { read: ({ root, version }) => readGates(root, version), checkouts: ofEitherTarget },
  gateNeeds: { read: ({ root }) => readGateNeeds(root) },
  kubeadmGates: { read: ({ root }) => readKubeadmGates(root) },
  etcd: { read: ({ root }) => readEtcdFlags(root) },
  dockerd: {
    read: ({ root }) => readDockerdKeys(root),
    checkouts: checkoutsIn(moby, (major, minor = 0) => major * 100 + minor),
  },
};
for (const program of Object.keys(flagFolders))
  tables[program] = {
    read: (checkout, before) => readFlags(checkout, program, before, ofEitherTarget),
    isExact: (checkout) => areFlagsExact(checkout, program),
    checkouts: ['kubelet', 'kube-apiserver'].includes(program) ? ofEitherTarget : ofKubeadm,
  };

/** Each row holds its value at the versions where that changes, and null where the name went. */
function readTable(name, { read, isExact = () => true, checkouts = ofKubeadm }) {
  const table = { read: [], exact: [], rows: {} };
  let before;
  for (const checkout of checkouts) {
    let rows;
    try {
      rows = read(checkout, before);
    } catch (error) {
      if (error.code !== 'ENOENT' || !before) throw error;
      console.warn(`${name}: kept as before, for want of ${error.path}`);
      continue;
    }
    table.read.push(checkout.version);
    if (isExact(checkout)) table.exact.push(checkout.version);
    for (const row of Object.keys({ ...before?.rows, ...rows }))
      if (rows[row] !== before?.rows[row]) (table.rows[row] ??= {})[checkout.version] = rows[row] ?? null;
    before = { ...checkout, rows };
  }
  return table;
}

function tableText(name, { read, exact, rows }) {
  const lines = Object.entries(rows).map(([row, changes]) => `"${row}":${JSON.stringify(changes)}`);
  return `"${name}":{"read":[${read}],"exact":[${exact}],"rows":{\n${lines.join(',\n')}\n}}`;
}

const texts = Object.entries(tables).map(([name, table]) => tableText(name, readTable(name, table)));
const output = join(import.meta.dirname, '../src/targets/programs/upstream-data.json');
writeFileSync(output, `{\n${texts.join(',\n')}\n}\n`);
