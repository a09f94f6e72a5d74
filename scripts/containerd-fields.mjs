// Writes the type of each key in containerd's default configuration, version 2.
// usage: containerd config default | node scripts/containerd-fields.mjs
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const types = [
  [/^"/, 'text'],
  [/^\[/, 'list'],
  [/^(true|false)$/, 'boolean'],
  [/^-?\d+$/, 'integer'],
  [/./, 'number'],
];
const fields = {};
let table = fields;
for (const line of readFileSync(0, 'utf8').split('\n')) {
  const [, header] = /^\s*\[(.+)\]$/.exec(line) ?? [];
  const [, name, value] = /^\s*"?(.+?)"? = (.*)$/.exec(line) ?? [];
  if (name) table[name] = types.find(([pattern]) => pattern.test(value))[1];
  else if (header)
    table = header
      .match(/"[^"]*"|[^.]+/g)
      .reduce((above, step) => (above[step.replaceAll('"', '')] ??= {}), fields);
}
writeFileSync(
  join(import.meta.dirname, '../src/targets/kubeadm/render/containerd-fields.json'),
  JSON.stringify(fields),
);
