import { expect, test } from 'vitest';
import { parse, parseDocument } from 'yaml';
import { modelOf } from '../../../project/model';
import { openProject } from '../../all-targets';
import { createCluster } from '../../create-cluster';
import { deploymentOf, isDeploymentPath } from '../../deployment';
import { nodePaths } from '../render/paths';

const cluster = createCluster({ target: 'kubeadm', name: 'demo', domain: 'lab', control: 3, compute: 1 });

/** The project with keys set in one node's file. */
function projectWith(keys: Record<string, unknown>, node = 'cmp01') {
  const file = `nodes/${node}.lab.yml`;
  const document = parseDocument(cluster.get(file));
  for (const [key, value] of Object.entries(keys)) document.setIn(['parameters', ...key.split(':')], value);
  return openProject(modelOf(new Map([...cluster, [file, String(document)]])));
}

function computeVariables(keys: Record<string, unknown>) {
  return parse(deploymentOf(projectWith(keys)).get('inventory.yml')).all.children.compute.hosts['cmp01.lab'];
}

test('holds every preview but the one that kubeadm writes', () => {
  const project = projectWith({ 'kubeadm:kubelet:maxPods': 50 });
  const previews = project.nodes.flatMap(({ name }) =>
    project
      .render(project.resolve(name).parameters)
      .filter(({ path }) => path !== nodePaths.kubelet)
      .map(({ path, text }) => [`nodes/${name}${path}`, text]),
  );
  expect(new Map([...deploymentOf(project)].filter(([path]) => path.startsWith('nodes/')))).toEqual(
    new Map(previews),
  );
});

test('writes only paths that a later export or opening knows for ours', () => {
  expect([...deploymentOf(projectWith({})).keys()].filter((path) => !isDeploymentPath(path))).toEqual([]);
});

test('the playbook and the renderers agree on the files that both know', () => {
  const playbook = [...deploymentOf(projectWith({}))]
    .filter(([path]) => /^(tasks\/|settings)/.test(path))
    .join();
  for (const name of [
    'kubeadm',
    'rejoin',
    'discovery',
    'encryption',
    'netplan',
    'containerd',
    'docker',
    'haproxy',
    'keepalived',
    'authority',
    'apt',
    'proxiedPython',
    'proxyLogin',
    'packageSources',
  ])
    expect(playbook).toContain(nodePaths[name]);
});

test('every task file that a playbook names is there, and every one is named', () => {
  const files = deploymentOf(projectWith({}));
  const named = [...files.values()].join('\n').matchAll(/(?:_tasks|^ +file): (?:tasks\/)?([\w-]+\.yml)$/gm);
  expect(new Set([...named].map(([, name]) => `tasks/${name}`))).toEqual(
    new Set([...files.keys()].filter((path) => path.startsWith('tasks/'))),
  );
});

test('tells the playbook what cannot change on a running cluster', () => {
  const { vars } = parse(deploymentOf(projectWith({})).get('inventory.yml')).all;
  expect(vars.cluster_fixed).toMatchObject({
    'networking.serviceSubnet': '10.254.0.0/16',
    'etcd.local.dataDir': '/var/lib/etcd',
    engine: 'Calico',
  });
  const own = computeVariables({}).node_fixed;
  expect(own).toMatchObject({ name: 'cmp01', address: '10.20.0.21', role: 'compute', runtime: 'containerd' });
  expect(Object.keys(vars.fixed_labels)).toEqual(Object.keys({ ...vars.cluster_fixed, ...own }));
});

test('names backups by a word, whatever the cluster is called', () => {
  const project = projectWith({ 'kubeadm:cluster:clusterName': '../{{ east }} 2' }, 'ctl01');
  expect(parse(deploymentOf(project).get('inventory.yml')).all.vars.cluster_name).toBe('east-2');
});

test.each([
  ['keeps', '10.10.0.21', ['10.10.0.21']],
  ['gives up', '192.168.0.7', ['10.20.0.21', '192.168.0.7']],
])('knows where to find a machine that %s its first address', (_, address, expected) => {
  expect(computeVariables({ 'kubeadm:machine:address': address }).ssh_addresses).toEqual(expected);
});

test('names the cards under a bond, and jumps through the bastion', () => {
  const bond = { enabled: true, type: 'bond', proto: 'manual', mode: 'active-backup', slaves: 'eno1 eno2' };
  expect(
    computeVariables({ 'linux:network:interface:bond0': bond, 'kubeadm:machine:bastion': 'me@gate:2222' }),
  ).toMatchObject({
    node_nics: ['ens3', 'ens4', 'eno1', 'eno2'],
    ansible_ssh_common_args: expect.stringMatching(/ -o ProxyJump=me@gate:2222$/),
  });
});

test.each([
  ['kubeadm:machine:user', '{{ 7 * 7 }}'],
  ['kubeadm:machine:address', '-oProxyCommand=id'],
  ['kubeadm:machine:bastion', 'gate -o ProxyCommand=id'],
  ['kubeadm:machine:packages', ['--allow-unauthenticated']],
  ['kubeadm:machine:packages', ['vim; id']],
  ['kubeadm:node:labels', { rack: '{{ x }}' }],
  ['kubeadm:node:labels', { '--all': 'x' }],
  ['kubeadm:runtime:registries', { 'r.lab': { username: '{{ x }}', passwordVariable: 'p' } }],
  ['kubeadm:runtime:registries', { 'r.lab': { username: 'u', passwordVariable: 'a | b' } }],
])('refuses %s: %j, which Ansible or a program would not take as text', (key, value) => {
  expect(() => deploymentOf(projectWith({ [key]: value }))).toThrow(`nodes/cmp01.lab.yml: ${key}`);
});

test.each([
  [{ 'linux:system:name': 'ctl02' }, 'cmp01', 'the same hostname as'],
  [{ '_param:single_address': '10.20.0.12' }, 'cmp01', 'the same address as'],
  [{ 'kubeadm:cluster:etcd:local:dataDir': '/a b' }, 'ctl01', 'kubeadm:cluster:etcd:local:dataDir'],
  [{ 'linux:system:name': 'other' }, 'ctl01', 'No node starts the cluster'],
])('refuses %j on %s', (keys, node, message) => {
  expect(() => deploymentOf(projectWith(keys, node))).toThrow(message);
});
