import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../checks/check-project';
import { moveNetwork } from '../../edit/networks/move-network';
import { addNodes } from '../../edit/nodes/add-nodes';
import { removeNodes } from '../../edit/nodes/remove-nodes';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { changed, pillarOf, projectOf } from '../../test-support/changed-model';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { pillar, plant } from '../../test-support/planted';
import { hasRealReclass, realInventory } from '../../test-support/real-reclass';
import { toPlain } from '../../test-support/to-plain';
import { nodePaths } from './render/paths';

const cluster = kubeadmCluster();
const settings = 'kubernetes/init.yml';

function previewsOf(files, hostname) {
  const project = projectOf(files);
  const previews = project.render(project.resolve(project.findNode(hostname).name).parameters);
  return Object.fromEntries(previews.map((preview) => [preview.path, preview]));
}

const textOf = (files, hostname, path) => previewsOf(files, hostname)[path]?.text;
const documentsOf = (files, hostname) =>
  Object.fromEntries(
    parseAllDocuments(textOf(files, hostname, nodePaths.kubeadm)).map((each) => [
      each.get('kind'),
      each.toJS(),
    ]),
  );
const flagsOf = ({ extraArgs }) => Object.fromEntries(extraArgs.map(({ name, value }) => [name, value]));

describe.each([
  { engine: 'calico', layout: 'two-nic', control: 3, compute: 2 },
  { engine: 'cilium', layout: 'single-nic', control: 1, compute: 0 },
  { engine: 'flannel', layout: 'bond-vlan', control: 7, compute: 3, kubernetesVersion: '1.33.1' },
])('a new cluster with $engine on $layout', (options) => {
  const project = projectOf(kubeadmCluster(options));

  it('has no findings', () => expect(checkProject(project)).toEqual([]));

  it('is started by exactly one node', () => {
    const starting = project.nodes.filter(
      ({ hostname }) => documentsOf(project.model.files, hostname).InitConfiguration,
    );
    expect(starting.map(({ hostname }) => hostname)).toEqual(['ctl01']);
  });

  it.skipIf(!hasRealReclass())('resolves as in reclass', () => {
    const real = realInventory(project.model.files);
    for (const { name } of project.nodes)
      expect(toPlain(project.resolve(name).parameters)).toEqual(real[name].parameters);
  });
});

it('tells each cluster of a repository by its own classes', () => {
  const files = new Map([...saltCluster({ name: 'old' }), ...cluster]);
  expect(['old', 'demo'].map((name) => projectOf(files, name).target.id)).toEqual(['salt', 'kubeadm']);
  expect(projectOf(files, 'old').findNode('cmp01').role).toBe('compute');
  expect(projectOf(files, 'demo').findNode('ctl01')).toMatchObject({
    role: 'control',
    name: 'ctl01.demo.local',
  });
});

it('is safe as made, and keeps that beside the user’s own flags', () => {
  const files = plant(
    pillar(
      { 'kubeadm:cluster:apiServer:extraArgs': '{audit-log-maxage: 7, anonymous-auth: true}' },
      settings,
    ),
    cluster,
  );
  const { apiServer, scheduler, controllerManager } = documentsOf(files, 'ctl01').ClusterConfiguration;
  expect(flagsOf(apiServer)).toMatchObject({
    'encryption-provider-config': nodePaths.encryption,
    'audit-policy-file': nodePaths.auditPolicy,
    'audit-log-maxage': '7',
    'anonymous-auth': 'true',
  });
  expect([apiServer, scheduler, controllerManager].map((each) => flagsOf(each).profiling)).toEqual([
    'false',
    'false',
    'false',
  ]);
  expect(parse(textOf(files, 'ctl02', nodePaths.admission)).plugins[0].configuration.defaults.enforce).toBe(
    'baseline',
  );
});

it('gives a kubelet a patch only where it differs from the cluster’s', () => {
  const files = [
    pillar({ 'kubeadm:kubelet:maxPods': 150 }, settings),
    pillar({ 'kubeadm:kubelet:maxPods': 50 }, 'kubernetes/control.yml'),
  ].reduce((model, yaml) => plant(yaml, model), cluster);
  expect(documentsOf(files, 'ctl01').KubeletConfiguration.maxPods).toBe(150);
  expect(textOf(files, 'ctl01', nodePaths.kubeletPatch)).toBe('maxPods: 50\n');
  expect(textOf(files, 'cmp01', nodePaths.kubeletPatch)).toBeUndefined();
  expect(['ctl02', 'cmp01'].map((node) => parse(textOf(files, node, nodePaths.kubelet)).maxPods)).toEqual([
    50, 150,
  ]);
});

it('leaves the labels that a kubelet may not set to the playbook', () => {
  const files = plant(
    pillar({ 'kubeadm:node:labels': "{rack: a, node-role.kubernetes.io/gpu: ''}" }),
    cluster,
  );
  const { kubeletExtraArgs } = documentsOf(files, 'ctl02').JoinConfiguration.nodeRegistration;
  expect(flagsOf({ extraArgs: kubeletExtraArgs })['node-labels']).toBe('rack=a');
});

it('leads from a line to the key that decides it', () => {
  const { text, annotations } = previewsOf(cluster, 'ctl02')[nodePaths.keepalived];
  const line = text.split('\n').findIndex((each) => each.includes('10.20.0.10')) + 1;
  expect(annotations.find((each) => each.line === line).path).toEqual(['kubeadm', 'endpoint', 'address']);
});

it('runs no balancer where the site has its own', () => {
  const own = { 'kubeadm:endpoint:balancer': 'external', 'kubeadm:endpoint:address': 'api.example.org' };
  const files = plant(pillar(own, settings), cluster);
  expect(Object.keys(previewsOf(files, 'ctl01')).filter((path) => /haproxy|keepalived/.test(path))).toEqual(
    [],
  );
  expect(documentsOf(files, 'ctl01').ClusterConfiguration.controlPlaneEndpoint).toBe('api.example.org:8443');
});

describe('users’ text', () => {
  it.each(['y', '1e3', '0o17', 'null', 'a: b # c', 'two\nlines', '- x'])('%j stays text in YAML', (text) => {
    const files = plant(pillar({ 'kubeadm:cluster:apiServer:extraArgs:x': JSON.stringify(text) }), cluster);
    for (const version of ['1.1', '1.2']) {
      const { apiServer } = parseAllDocuments(textOf(files, 'ctl01', nodePaths.kubeadm), {
        version,
      })[1].toJS();
      expect(flagsOf(apiServer).x).toBe(text);
    }
  });

  it.each([
    ['kubeadm:endpoint:port', '"1\\n  bind :2"', nodePaths.haproxy],
    ['kubeadm:machine:sysctl', '{vm.swappiness: "1\\nkernel.panic = 1"}', '/etc/sysctl.d/90-kubernetes.conf'],
    ['kubeadm:runtime:registries', '{../../cron.d: {insecure: true}}', nodePaths.containerd],
  ])('is refused in %s, where it cannot be quoted', (key, value, path) => {
    const { text, errors } = previewsOf(plant(pillar({ [key]: value }), cluster), 'ctl01')[path];
    expect(text).toBeUndefined();
    expect(errors[0].message).toContain(key);
  });
});

describe('the members of the endpoint', () => {
  const membersOf = (files) => Object.entries(pillarOf(files, 'cmp01').kubeadm.endpoint.members).join(' ');

  it('keep their order through a rename, so that the same machine starts the cluster', () => {
    const files = changed(cluster, updateNodes, { updates: [{ node: 'ctl01', hostname: 'zeus' }] });
    expect(membersOf(files)).toBe('zeus,10.20.0.11 ctl02,10.20.0.12 ctl03,10.20.0.13');
  });

  it('follow an added and a removed node', () => {
    const added = changed(cluster, addNodes, { role: 'control', nodes: [{ hostname: 'a1' }] });
    expect(membersOf(changed(added, removeNodes, { nodes: ['ctl02'] }))).toBe(
      'ctl01,10.20.0.11 ctl03,10.20.0.13 a1,10.20.0.14',
    );
  });

  it('follow their network', () => {
    const files = changed(cluster, moveNetwork, { name: 'control', subnet: '10.30.0.0/24' });
    expect(membersOf(files)).toBe('ctl01,10.30.0.11 ctl02,10.30.0.12 ctl03,10.30.0.13');
    expect(checkProject(projectOf(files))).toEqual([]);
  });
});
