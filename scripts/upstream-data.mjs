// Writes the names and types of Kubernetes' fields, feature gates and flags, by version.
// usage: node scripts/upstream-data.mjs 1.33=CHECKOUT 1.34=CHECKOUT ...
// Each CHECKOUT is kubernetes/kubernetes at that version, with its built programs in bin/ if they can be had.
import console from 'node:console';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { readFields } from './upstream/fields.mjs';
import { flagFolders, hasProgram, readFlags } from './upstream/flags.mjs';
import { readGateNeeds, readGates, readKubeadmGates } from './upstream/gates.mjs';
import { staging } from './upstream/go-source.mjs';

const fieldsOf = (file, type) => ({ read: ({ root }) => readFields(root, file, type) });

const tables = {
  kubeletFields: fieldsOf(staging('kubelet/config/v1beta1/types.go'), 'KubeletConfiguration'),
  clusterFields: fieldsOf('cmd/kubeadm/app/apis/kubeadm/v1beta4/types.go', 'ClusterConfiguration'),
  proxyFields: fieldsOf(staging('kube-proxy/config/v1alpha1/types.go'), 'KubeProxyConfiguration'),
  gates: { read: ({ root, minor }) => readGates(root, minor) },
  gateNeeds: { read: ({ root }) => readGateNeeds(root) },
  kubeadmGates: { read: ({ root }) => readKubeadmGates(root) },
};
for (const program of Object.keys(flagFolders))
  tables[program] = {
    read: ({ root }, before) => readFlags(root, program, before),
    isExact: ({ root }) => hasProgram(root, program),
  };

/** Each row holds its value at the versions where that changes, and null where the name went. */
function readTable(name, { read, isExact = () => true }, checkouts) {
  const table = { exact: [], rows: {} };
  let before;
  for (const checkout of checkouts) {
    let rows;
    try {
      rows = read(checkout, before);
    } catch (error) {
      if (error.code !== 'ENOENT' || !before) throw error;
      console.warn(`1.${checkout.minor} ${name}: kept as before, for want of ${error.path}`);
      continue;
    }
    if (isExact(checkout)) table.exact.push(checkout.minor);
    for (const row of Object.keys({ ...before?.rows, ...rows }))
      if (rows[row] !== before?.rows[row]) (table.rows[row] ??= {})[checkout.minor] = rows[row] ?? null;
    before = { ...checkout, rows };
  }
  return table;
}

function tableText(name, { exact, rows }) {
  const lines = Object.entries(rows).map(([row, changes]) => `"${row}":${JSON.stringify(changes)}`);
  return `"${name}":{"exact":[${exact}],"rows":{\n${lines.join(',\n')}\n}}`;
}

const checkouts = process.argv.slice(2).map((word) => {
  const [, minor, root] = /^1\.(\d+)=(.+)$/.exec(word) ?? [];
  return { minor: Number(minor), root };
});
if (checkouts.length === 0 || checkouts.some(({ root }) => !root)) {
  console.error('usage: node scripts/upstream-data.mjs 1.33=CHECKOUT 1.34=CHECKOUT ...');
  process.exit(2);
}
checkouts.sort((a, b) => a.minor - b.minor);
const texts = Object.entries(tables).map(([name, table]) =>
  tableText(name, readTable(name, table, checkouts)),
);
const output = join(import.meta.dirname, '../src/targets/programs/upstream-data.json');
writeFileSync(output, `{\n${texts.join(',\n')}\n}\n`);
