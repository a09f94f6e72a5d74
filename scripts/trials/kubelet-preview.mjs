// Compares the preview of /var/lib/kubelet/config.yaml, byte for byte, with the file that kubeadm writes.
// usage (as root): JUDGES=DIR node scripts/trials/kubelet-preview.mjs
import console from 'node:console';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { createPatch } from 'diff';
import { parseDocument } from 'yaml';
import { fieldsOf } from './upstream/generated-settings.mjs';
import { clusterModel, newModel, runAlone, scratch, version, write } from './upstream/trial-model.mjs';

const previewed = '/var/lib/kubelet/config.yaml';
const fields = fieldsOf('kubeletFields').filter(
  ({ row, type }) => type !== 'absent' && !/^(kind|apiVersion)$|timeAdded/.test(row),
);

/** YAML that gives every field the value for its type. */
function everyField(values, parent = '') {
  const below = fields.filter(({ steps }) => steps.slice(0, -1).join('.') === parent);
  const valueOf = ({ row, type }) => {
    if (values[type] !== undefined) return values[type];
    if (type === 'list' || type === 'map') {
      const each = valueOf(fields.find((field) => field.row === `${row}.*`));
      return type === 'list' ? `[${each}, ${each}]` : `{page-16: ${each}, page-2: ${each}}`;
    }
    return type === 'struct' ? everyField(values, row) : values.number;
  };
  return `{${below.map((field) => `${field.steps.at(-1)}: ${valueOf(field)}`).join(', ')}}`;
}

const scalars = (bool, number, string, duration, quantity) => ({
  bool,
  number,
  string,
  duration,
  nanoseconds: duration,
  quantity,
});
const zeros = scalars('false', '0', '""', '"0"', '0');
const settings = [
  '{}',
  '{maxPod: 5, logging: {verbose: 4}, memoryThrottlingFactor: 0.75, reservedMemory: [{limits: {memory: 1}}], tracing: {}}',
  everyField(scalars('true', '7', 'text', '90s', '1024Mi')),
  everyField(scalars('true', '3000000.0', '"on"', '1.5h', '1000')),
  everyField(scalars('false', '2', '"10%"', '250000us', '1.5Gi')),
  everyField(scalars('true', '1', '"1e3"', '61500ms', '0.5')),
  everyField(scalars('true', '1', '"*.example.org"', '-1m', '12e6')),
  everyField(scalars('true', '1', '"a: b"', '24h', '1500M')),
  everyField(zeros),
  everyField({ ...zeros, list: '[]', map: '{}' }),
];

const scopes = {
  cluster: 'classes/cluster/demo/kubernetes/init.yml',
  role: 'classes/cluster/demo/kubernetes/control.yml',
};
const model = newModel('model');
let [runs, same] = [0, 0];
for (const [scope, path] of Object.entries(scopes)) {
  const file = join(model, path);
  const original = readFileSync(file, 'utf8');
  for (const yaml of settings) {
    const document = parseDocument(original);
    document.setIn(['parameters', 'kubeadm', 'kubelet'], 'SETTING');
    writeFileSync(file, document.toString().replace('SETTING', yaml));
    const [{ files }] = Object.values(JSON.parse(clusterModel('render', model, '--json').stdout));
    const root = `root${runs++}`;
    for (const [name, text] of Object.entries({ ...files, [previewed]: '', '/tmp/.keep': '' }))
      write(root + name, text);
    // Its root holds no init system, so kubeadm writes the files and starts nothing.
    const result = runAlone(
      'kubeadm',
      '--rootfs',
      join(scratch, root),
      'init',
      'phase',
      'kubelet-start',
      '--config',
      '/etc/kubernetes/kubeadm.yaml',
    );
    const written = readFileSync(join(scratch, root, previewed), 'utf8');
    if (written === files[previewed]) same++;
    else
      console.log(
        `${scope} setting ${settings.indexOf(yaml)}`,
        result.isOk
          ? createPatch(previewed, written, files[previewed], 'kubeadm', 'ours', { context: 0 })
          : result.output,
      );
  }
  writeFileSync(file, original);
}
console.log(`Previews that are the file that kubeadm ${version} writes: ${same}/${runs}`);
process.exitCode = same === runs ? 0 : 1;
