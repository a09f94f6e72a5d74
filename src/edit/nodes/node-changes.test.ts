import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addressesOf } from '../../project/node-addresses';
import { printNodeFile } from '../../project/node-file';
import { changed, changedLines, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { saltCluster } from '../../test-support/clusters';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { asRepository, labModel } from '../../test-support/lab-model';
import { hasRealReclass, realInventory } from '../../test-support/real-reclass';
import { applyChange } from '../apply-change';
import { addNodeSeries } from './add-many';
import { addNodes } from './add-nodes';
import { realNodes } from './allocate';
import { removeNodes } from './remove-nodes';
import { updateNodes } from './update-nodes';

const lab = projectOf(labModel());
const scaffold = projectOf(saltCluster());
const shared = sharedPath('models');
const realNames = shared ? ['virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded'] : [];
const models = [
  ['lab', lab],
  ['scaffold', scaffold],
  ...realNames.map((name) => [name, projectOf(readFolder(`${shared}/${name}`))]),
];

const hostnames = (project, role) => realNodes(project, role).map((node) => node.hostname);
const add = (project, role, ...nodes) => changed(project, addNodes, { role, nodes });
const update = (project, ...updates) => changed(project, updateNodes, { updates });
const remove = (project, ...nodes) => changed(project, removeNodes, { nodes });

/** Every list of the control nodes names exactly them, and every generated file is as the Salt master would write it. */
function expectConsistent(project) {
  expect(faultsOf(project)).toEqual([]);
  const control = realNodes(project, 'control');
  const at = (path, node = control[0]) => pillarAt(project, node.hostname, path);
  const names = control.map((node) => node.hostname).sort();
  const listening = control.map((node) => at('etcd:server:bind:host', node)).sort();
  const servers = Object.values(at('haproxy:proxy:listen')).map((listen) => listen.servers);
  for (const list of [at('etcd:server:members'), at('kubernetes:master:etcd:members'), ...servers]) {
    expect(list.map((member) => member.name).sort()).toEqual(names);
    expect(list.map((member) => member.host).sort()).toEqual(listening);
  }
  const network = at('kubernetes:pool:network', realNodes(project, 'compute')[0]);
  expect((network.calico?.etcd?.members ?? network.etcd.members).map((member) => member.host).sort()).toEqual(
    listening,
  );
  const certified = pillarAt(project, 'cfg01', 'salt:minion:cert:k8s_server:alternative_names').split(',');
  expect(certified).toEqual(expect.arrayContaining(listening.map((address) => `IP:${address}`)));
  expect(new Set(certified).size).toBe(certified.length);
  expect(new Set(control.map((node) => at('_param:keepalived_vip_priority', node))).size).toBe(
    control.length,
  );
  for (const node of control)
    expect(at(`linux:network:host:${node.hostname}:address`)).toBe(addressesOf(project, node).control);
  for (const declared of project.declarations.byHostname.values()) {
    const sorted = (text) => text.split('\n').sort();
    expect(sorted(project.model.files.get(project.findNode(declared.hostname).file))).toEqual(
      sorted(printNodeFile(declared)),
    );
  }
}

describe.each(models)('nodes of %s', (_, project) => {
  it('grows to five control nodes, and shrinks to one', () => {
    const five = add(project, 'control', {}, {});
    expect(hostnames(five, 'control')).toEqual(['ctl01', 'ctl02', 'ctl03', 'ctl04', 'ctl05']);
    expectConsistent(five);
    const one = remove(five, 'ctl01', 'ctl02', 'ctl03', 'ctl05');
    expect(hostnames(one, 'control')).toEqual(['ctl04']);
    expectConsistent(one);
    expect(pillarAt(one, 'ctl04', 'linux:network:host')).not.toHaveProperty('ctl02');
    expectConsistent(add(one, 'control', { hostname: 'ctl01' }, { hostname: 'boss' }));
  });

  it('is as it was after a compute node comes and goes', () => {
    const added = add(project, 'compute', {});
    const [hostname] = hostnames(added, 'compute').slice(-1);
    expect(hostnames(added, 'compute')).toEqual([...hostnames(project, 'compute'), hostname]);
    expectConsistent(added);
    expect(changedLines(project, remove(added, hostname))).toEqual([]);
  });

  it('takes a first compute node after the last has gone', () => {
    const again = add(remove(project, ...hostnames(project, 'compute')), 'compute', {});
    expect(hostnames(again, 'compute')).toEqual(['cmp01']);
    expect(pillarAt(again, 'cmp01', '_param')).not.toHaveProperty('keepalived_vip_priority');
    expectConsistent(again);
  });

  it('changes a control address on the line that defines it, and in the node’s file', () => {
    const address = addressesOf(project, project.findNode('ctl02')).control.replace(/\d+$/, '77');
    const after = update(project, { node: 'ctl02', addresses: { control: address } });
    const added = changedLines(project, after).filter((line) => line.startsWith('+'));
    expect(added.filter((line) => !line.startsWith('+_generated/ctl02.'))).toEqual([
      expect.stringContaining(`: kubernetes_control_node02_address: ${address}`),
    ]);
    expectConsistent(after);
  });

  it('changes a deploy address and leaves the control address', () => {
    const before = addressesOf(project, project.findNode('ctl01'));
    const deploy = before.deploy.replace(/\d+$/, '78');
    const after = update(project, { node: 'ctl01', addresses: { deploy } });
    expect(addressesOf(after, after.findNode('ctl01'))).toEqual({ ...before, deploy });
    expectConsistent(after);
  });

  it('renames nodes', () => {
    const after = update(project, { node: 'ctl03', hostname: 'boss' }, { node: 'cmp02', hostname: 'big' });
    expect(hostnames(after, 'control')).toEqual(['boss', 'ctl01', 'ctl02']);
    expect(pillarAt(after, 'big', 'linux:system:name')).toBe('big');
    expect(
      [...after.model.files].filter(
        ([path, text]) => !path.startsWith('classes/system') && /ctl03|cmp02(?!\w)/.test(path + text),
      ),
    ).toEqual([]);
    expectConsistent(after);
  });
});

describe('node changes', () => {
  it('stay consistent through any sequence', () => {
    const step = fc.tuple(
      fc.constantFrom('add', 'remove', 'rename'),
      fc.constantFrom('control', 'compute'),
      fc.nat(6),
    );
    const property = fc.property(
      fc.constantFrom(lab, scaffold),
      fc.array(step, { minLength: 4, maxLength: 6 }),
      (start, steps) => {
        let project = start;
        steps.forEach(([action, role, pick], index) => {
          const names = hostnames(project, role);
          const node = names[pick % names.length];
          if (action === 'add' || names.length === 1) project = add(project, role, {});
          else
            project =
              action === 'remove'
                ? remove(project, node)
                : update(project, { node, hostname: `box${index}` });
        });
        expectConsistent(project);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 12 });
  });

  it.skipIf(!hasRealReclass())('give a model that real reclass resolves alike', () => {
    const project = remove(add(lab, 'control', {}, {}), 'ctl02', 'cmp02');
    const real = realInventory(project.model.files);
    expect(Object.keys(real).sort()).toEqual(
      realNodes(project)
        .map((node) => node.name)
        .sort(),
    );
    expect(real['ctl05.lab.example'].parameters.etcd.server.members.map((member) => member.name)).toEqual([
      'ctl01',
      'ctl03',
      'ctl04',
      'ctl05',
    ]);
  });

  it('raise a repeat’s count for the nodes that follow on from it', () => {
    const lines = changedLines(lab, add(lab, 'compute', {}, {})).filter(
      (line) => !line.includes('_generated'),
    );
    expect(lines).toEqual(['-infra/config.yml: count: 3', '+infra/config.yml: count: 5']);
  });

  it('set one node of a repeat apart, and leave the others’ files alone', () => {
    const after = update(lab, { node: 'cmp02', addresses: { control: '172.20.1.200' } });
    expect(changedLines(lab, after).filter((line) => line.includes('_generated'))).toEqual([
      '-_generated/cmp02.lab.example.yml: single_address: 172.20.1.102',
      '+_generated/cmp02.lab.example.yml: single_address: 172.20.1.200',
    ]);
    expectConsistent(after);
  });

  it('refuse to split a repeat that a shared layer writes, and say where', () => {
    const files = labModel();
    const config = 'classes/cluster/lab/infra/config.yml';
    const [head, entry] = files.get(config).split('      node:\n');
    files.set('classes/system/rack.yml', `parameters:\n  reclass:\n    storage:\n      node:\n${entry}`);
    files.set(config, head.replace('classes:\n', 'classes:\n- system.rack\n'));
    expect(refused(projectOf(files), removeNodes, { nodes: ['cmp02'] })).toMatchObject({
      message: expect.stringContaining('kubernetes_compute_rack01'),
      place: { file: 'classes/system/rack.yml', line: 12 },
    });
  });

  it('write no node files into a repository that has none', () => {
    const outcome = applyChange(projectOf(asRepository(labModel())), addNodes, {
      role: 'compute',
      nodes: [{}],
    });
    expect([...outcome.edits.keys()].filter((file) => !file.startsWith('classes/cluster/lab/'))).toEqual([]);
  });

  it('refuse to copy member lists from the stand-in layer, but follow a cluster’s own', () => {
    const args = { role: 'control', nodes: [{}] };
    expect(refused(projectOf(asRepository(labModel())), addNodes, args).message).toMatch(
      /Add the system and service layers/,
    );
    const site = changed(projectOf(asRepository(scaffold.model.files)), addNodes, args);
    expect(pillarAt(site, 'ctl04', 'etcd:server:members')).toHaveLength(4);
  });

  it('leave the node files alone when they break a declaration', () => {
    const file = 'classes/cluster/lab/kubernetes/init.yml';
    const dropName = (draft) =>
      draft.edit(file, { remove: ['parameters', '_param', 'kubernetes_control_node02_hostname'] });
    expect([...applyChange(lab, dropName, {}).edits.keys()]).toEqual([file]);
    expect(hostnames(changed(lab, dropName, {}), 'control')).toEqual(['ctl01', 'ctl02', 'ctl03']);
  });

  it('let two nodes swap addresses', () => {
    const after = update(
      lab,
      { node: 'ctl01', addresses: { control: '172.20.1.12' } },
      { node: 'ctl02', addresses: { control: '172.20.1.11' } },
    );
    expect(pillarAt(after, 'ctl01', '_param:single_address')).toBe('172.20.1.12');
    expectConsistent(after);
  });

  it('add a series from a pattern and ranges, skipping taken addresses', () => {
    const series = {
      role: 'compute',
      pattern: 'r2-n###',
      start: 9,
      count: 3,
      ranges: { control: '172.20.1.100-172.20.1.110' },
    };
    const after = changed(lab, addNodeSeries, series);
    expect(
      ['r2-n009', 'r2-n010', 'r2-n011'].map((name) => pillarAt(after, name, '_param:single_address')),
    ).toEqual(['172.20.1.100', '172.20.1.104', '172.20.1.105']);
    expect(refused(lab, addNodeSeries, { ...series, count: 9 }).message).toMatch(
      /has 8 free addresses, and 9 are needed/,
    );
  });

  it.each([
    [{ hostname: 'ctl01' }, /named ctl01 already/],
    [{ hostname: 'a\n${b}' }, /not a hostname/],
    [{ hostname: 'no' }, /would not read “no” as text/],
    [{ addresses: { control: '172.20.1.11' } }, /taken by ctl01/],
    [{ addresses: { control: '172.20.1.10' } }, /virtual address/],
    [{ addresses: { deploy: '172.20.0.255' } }, /broadcast address of the deploy network/],
    [{ addresses: { storage: '10.0.0.1' } }, /no storage network/],
    [{ group: '../x' }, /cannot name a group/],
  ])('refuse the new node %j', (node, message) => {
    expect(refused(lab, addNodes, { role: 'compute', nodes: [node] }).message).toMatch(message);
  });

  it('refuse to remove the last control node, and more nodes than the network has room for', () => {
    expect(refused(lab, removeNodes, { nodes: hostnames(lab, 'control') }).message).toMatch(
      /at least one control node/,
    );
    expect(refused(lab, addNodes, { role: 'compute', nodes: Array(250).fill({}) }).message).toMatch(
      /172.20.\d.0\/24, has no free address/,
    );
  });
});
