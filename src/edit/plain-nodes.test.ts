import { describe, expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { networksOf } from '../project/networks';
import { addressesOf } from '../project/node-addresses';
import { Project } from '../project/project';
import { salt } from '../targets/salt/target';
import { changed, faultsOf, pillarAt, refused } from '../test-support/changing';
import { exportNodes } from '../transfer/csv/export-nodes';
import { importNodes } from '../transfer/csv/import-nodes';
import { changeDomain } from './clusters/change-domain';
import { cloneCluster } from './clusters/clone-cluster';
import { renameCluster } from './clusters/rename-cluster';
import { addNetwork } from './networks/add-network';
import { moveNetwork } from './networks/move-network';
import { removeNetwork } from './networks/remove-network';
import { addNodeSeries } from './nodes/add-many';
import { addNodes } from './nodes/add-nodes';
import { realNodes } from './nodes/allocate';
import { addGroup, removeGroup, renameGroup } from './nodes/groups';
import { removeNodes } from './nodes/remove-nodes';
import { resetOverrides, scopeFile } from './nodes/scope-file';
import { updateNodes } from './nodes/update-nodes';

const folder = 'classes/cluster/site/';

const nodeFile = (hostname, number) => `classes:
- cluster.site.kubernetes.control
parameters:
  _param:
    single_address: 10.20.0.${number}
    deploy_address: 10.10.0.${number}
  linux:
    system:
      name: ${hostname}
      domain: site.example
`;

const files = new Map([
  [
    `${folder}init.yml`,
    `parameters:
  _param:
    cluster_name: site
    cluster_domain: site.example
    control_network_subnet: 10.20.0.0/24
    control_network_netmask: 255.255.255.0
    deploy_network_subnet: 10.10.0.0/24
    deploy_network_netmask: 255.255.255.0
    cluster_vip_address: 10.20.0.10
    members: [ctl01.site.example=10.20.0.11, ctl02.site.example=10.20.0.12]
`,
  ],
  [`${folder}kubernetes/control.yml`, 'classes: [cluster.site]\nparameters:\n  role: control\n'],
  [`${folder}kubernetes/compute.yml`, 'classes: [cluster.site]\nparameters:\n  role: compute\n'],
  ['nodes/ctl01.site.example.yml', nodeFile('ctl01', 11)],
  ['nodes/ctl02.site.example.yml', nodeFile('ctl02', 12)],
]);

const memberOf = (project, node) => `${node.name}=${addressesOf(project, node).control}`;

/** A target with none of Salt's hooks, which writes its one list of control nodes anew. */
const target = {
  ...salt,
  reclassOptions: undefined,
  followNetwork: undefined,
  renewSecrets: undefined,
  followControlNodes(draft) {
    const { project } = draft;
    const value = realNodes(project, 'control').map((node) => memberOf(project, node));
    draft.edit(project.clusterFile, { set: ['parameters', '_param', 'members'], value });
  },
};

const site = new Project(modelOf(files), [target]);

/** The project after a change, which must leave it sound, on file and with its control nodes listed. */
function after(project, change, args) {
  const next = changed(project, change, args);
  expect(faultsOf(next)).toEqual([]);
  expect(next.master).toBeUndefined();
  for (const { name, hostname, file, source } of next.nodes) {
    expect([file, source]).toEqual([`nodes/${name}.yml`, 'file']);
    expect(`${hostname}.${pillarAt(next, hostname, 'linux:system:domain')}`).toBe(name);
    expect(pillarAt(next, hostname, '_param:members')).toEqual(
      realNodes(next, 'control').map((node) => memberOf(next, node)),
    );
  }
  return next;
}

const table = (project) =>
  project.nodes.map((node) =>
    [node.hostname, node.role, ...Object.values(addressesOf(project, node)), node.group ?? []]
      .flat()
      .join(' '),
  );
const withCompute = () => after(site, addNodes, { role: 'compute', nodes: [{}, {}] });

describe('a model without a Salt master, whose nodes are plain files', () => {
  it('takes its first compute nodes, and more after them', () => {
    const project = after(withCompute(), addNodes, { role: 'compute', nodes: [{ hostname: 'gpu01' }] });
    expect(table(project).slice(2)).toEqual([
      'cmp01 compute 10.20.0.20 10.10.0.20',
      'cmp02 compute 10.20.0.21 10.10.0.21',
      'gpu01 compute 10.20.0.22 10.10.0.22',
    ]);
    expect(project.model.files.get('nodes/cmp01.site.example.yml')).toBe(
      nodeFile('cmp01', 20).replace('control', 'compute'),
    );
  });

  it('takes a series of nodes', () => {
    const series = {
      role: 'compute',
      pattern: 'w##',
      start: 9,
      count: 2,
      ranges: { control: '10.20.0.100' },
    };
    expect(table(after(site, addNodeSeries, series)).slice(2)).toEqual([
      'w09 compute 10.20.0.100 10.10.0.20',
      'w10 compute 10.20.0.101 10.10.0.21',
    ]);
  });

  it('adds, renames, readdresses and removes control nodes', () => {
    let project = after(site, addNodes, { role: 'control', nodes: [{}], isRunning: true });
    const updates = [{ node: 'ctl02', hostname: 'head', addresses: { control: '10.20.0.50' } }];
    project = after(project, updateNodes, { updates });
    project = after(project, removeNodes, { nodes: ['ctl01'] });
    expect(table(project)).toEqual([
      'ctl03 control 10.20.0.13 10.10.0.13',
      'head control 10.20.0.50 10.10.0.12',
    ]);
    expect(refused(project, removeNodes, { nodes: ['ctl03', 'head'] }).message).toMatch(
      /at least one control/,
    );
  });

  it('refuses the virtual address for a node', () => {
    const nodes = [{ addresses: { control: '10.20.0.10' } }];
    expect(refused(site, addNodes, { role: 'compute', nodes }).message).toMatch(/virtual address/);
  });

  it('is as it was once its compute nodes are removed', () => {
    expect(after(withCompute(), removeNodes, { nodes: ['cmp01', 'cmp02'] }).model.files).toEqual(files);
  });

  it('keeps groups', () => {
    const before = withCompute();
    const grouped = after(before, addGroup, { name: 'gpu', nodes: ['cmp02'] });
    const renamed = after(grouped, renameGroup, { name: 'gpu', to: 'fast' });
    expect(renamed.nodes.map(({ group }) => group)).toEqual([undefined, undefined, undefined, 'fast']);
    expect(after(renamed, removeGroup, { name: 'fast' }).model.files).toEqual(before.model.files);
  });

  it('gives a node a class of its own, which follows its name and is not copied', () => {
    const override = (draft) => {
      draft.edit(scopeFile(draft, { kind: 'node', node: 'cmp02' }), {
        set: ['parameters', 'rack'],
        value: 7,
      });
      return 'Set the rack';
    };
    let project = after(withCompute(), override);
    project = after(project, updateNodes, { updates: [{ node: 'cmp02', hostname: 'cmp08' }] });
    project = after(project, addNodes, { role: 'compute', nodes: [{}] });
    expect(project.model.files.has(`${folder}kubernetes/nodes/cmp08.yml`)).toBe(true);
    expect(['cmp08', 'cmp09'].map((node) => pillarAt(project, node, 'rack'))).toEqual([7, undefined]);
    expect(pillarAt(after(project, resetOverrides, { nodes: ['cmp08'] }), 'cmp08', 'rack')).toBeUndefined();
  });

  it('imports and exports CSV', () => {
    const header = 'hostname,role,control_address,deploy_address,group\r\n';
    const compute = 'w1,compute,10.20.0.31,10.10.0.31,gpu\r\n';
    const text = `${header}ctl02,control,10.20.0.42,,\r\nctl03,control,,,\r\n${compute}`;
    const project = after(site, importNodes, { text });
    expect(table(project).slice(1, 3)).toEqual([
      'ctl02 control 10.20.0.42 10.10.0.12',
      'ctl03 control 10.20.0.13 10.10.0.13',
    ]);
    expect(exportNodes(project, { role: 'compute' })).toBe(
      header.replace('\r', ',rack,control_gateway,deploy_gateway,mac,labels,taints\r') +
        compute.replace('\r', ',,,,,,\r'),
    );
  });

  it('adds, moves and removes a network', () => {
    const before = withCompute();
    const added = after(before, addNetwork, { name: 'storage', subnet: '10.30.0.0/24' });
    const moved = after(added, moveNetwork, { name: 'storage', subnet: '10.40.0.0/24' });
    expect(addressesOf(moved, moved.findNode('cmp02')).storage).toBe('10.40.0.21');
    const texts = ({ model }) => [...model.files.values()].map((text) => text.trimEnd());
    expect(texts(after(moved, removeNetwork, { name: 'storage' }))).toEqual(texts(before));
    const control = after(before, moveNetwork, { name: 'control', subnet: '192.168.5.0/24' });
    expect(pillarAt(control, 'cmp01', '_param:single_address')).toBe('192.168.5.20');
    expect(pillarAt(control, 'cmp01', '_param:cluster_vip_address')).toBe('192.168.5.10');
  });

  it.each([
    ['has', files],
    ['lacks', new Map([...files].map(([file, text]) => [file, text.replace(/ *cluster_domain.*\n/, '')]))],
  ])('changes the domain where it %s cluster_domain', (_, own) => {
    const project = after(site.reopen(modelOf(own)), changeDomain, { domain: 'k8s.example.org' });
    expect(project.nodes.map(({ name }) => name)).toEqual(['ctl01.k8s.example.org', 'ctl02.k8s.example.org']);
  });

  it('is renamed', () => {
    const project = after(withCompute(), renameCluster, { name: 'edge', freshSecrets: true });
    expect(project.clusters).toEqual(['edge']);
    expect(pillarAt(project, 'cmp01', '_param:cluster_name')).toBe('edge');
  });

  it('is cloned onto other subnets, and stays as it is', () => {
    const before = withCompute();
    const clone = after(before, cloneCluster, { name: 'edge', domain: 'edge.example' });
    expect(clone.cluster).toBe('edge');
    expect(networksOf(clone).map(({ isStated }) => isStated)).toEqual([true, true]);
    expect(table(clone)).toEqual(table(before).map((row) => row.replace(/\.0\.(?=\d+( |$))/g, '.1.')));
    for (const [file, text] of before.model.files) expect(clone.model.files.get(file)).toBe(text);
  });
});
