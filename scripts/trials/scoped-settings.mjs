// Gives a new model named demo kubelet settings for the cluster, a role, a group and a node, and a runtime with registries.
// usage: node scripts/trials/scoped-settings.mjs MODEL containerd|docker
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { parseDocument } from 'yaml';

const [model, runtime] = process.argv.slice(2);
const folder = 'classes/cluster/demo/kubernetes';

function edit(path, change, text = readFileSync(join(model, path), 'utf8')) {
  const document = parseDocument(text, { compat: 'yaml-1.1' });
  change(document);
  mkdirSync(dirname(join(model, path)), { recursive: true });
  writeFileSync(join(model, path), document.toString({ lineWidth: 0 }));
}

const setting = (keys) => (document) => {
  for (const [key, value] of Object.entries(keys))
    document.setIn(['parameters', 'kubeadm', ...key.split(':')], value);
};

edit(
  `${folder}/init.yml`,
  setting({
    'kubelet:maxPods': 150,
    'kubelet:evictionHard': { 'memory.available': '500Mi' },
    'kubelet:imageMinimumGCAge': '90s',
    'runtime:name': runtime,
    'runtime:registries': {
      'docker.io': { mirrors: ['https://mirror.example.org'] },
      'registry.example.org:5000': { insecure: true },
    },
  }),
);
edit(`${folder}/control.yml`, setting({ 'kubelet:maxPods': 50 }));
edit(
  `${folder}/groups/gpu.yml`,
  setting({
    'kubelet:systemReserved': { cpu: '1', memory: '2Gi' },
    'node:labels': { gpu: 'a100' },
    'node:taints': ['gpu=yes:NoSchedule'],
  }),
  '',
);
edit('nodes/cmp02.demo.local.yml', (document) =>
  document.addIn(['classes'], 'cluster.demo.kubernetes.groups.gpu'),
);
edit(
  'nodes/cmp01.demo.local.yml',
  setting({ 'kubelet:evictionHard': { 'nodefs.available': '5%' }, 'kubelet:failSwapOn': false }),
);
