import { describe, expect, it } from 'vitest';
import { applyChange } from '../../edit/apply-change';
import { addNodes } from '../../edit/nodes/add-nodes';
import { changed, pillarAt, projectOf } from '../../test-support/changing';
import { FormSession } from '../../test-support/form-session';
import { createFromTable } from './create-from-table';
import { exportNodes } from './export-nodes';
import { importNodes } from './import-nodes';

const header = 'hostname,role,rack,group,labels,taints';
const table = `${header}
cmp01,compute,r1,,disk=hdd,
gpu01,compute,r1,gpu,"gpu=a100,disk=nvme",gpu=true:NoSchedule
gpu02,compute,r2,gpu,gpu=a100,"gpu=true:NoSchedule,new:NoExecute"`;
const gpu = ['gpu=a100', 'gpu=true:NoSchedule'];

describe.each(['kubeadm', 'salt'])('labels and taints in a table for %s', (target) => {
  const made = (text) => projectOf(createFromTable(text, { target }).files);
  const site = made(table);
  const imported = (project, ...rows) =>
    changed(project, importNodes, { text: [header, ...rows].join('\n') });
  const exported = (project) => exportNodes(project, { role: 'compute' });
  const editsOfExport = (project) =>
    applyChange(project, importNodes, { text: exported(project) }).edits.size;

  function marks(project, hostname) {
    const node = pillarAt(project, hostname, 'kubeadm:node');
    const flags = pillarAt(project, hostname, 'kubernetes:pool:kubelet:daemon_opts');
    const items = node
      ? [...Object.entries(node.labels ?? {}).map((pair) => pair.join('=')), ...(node.taints ?? [])]
      : `${flags['node-labels'] ?? ''},${flags['register-with-taints'] ?? ''}`.split(',');
    return items.filter((item) => item && !item.includes('/zone=')).sort();
  }
  const ofLaterNode = (project, group) =>
    marks(changed(project, addNodes, { role: 'compute', nodes: [{ hostname: 'late', group }] }), 'late');

  it.each([
    ['a new cluster', () => site],
    ['an open one', () => changed(made('hostname\ncmp01'), importNodes, { text: table })],
  ])('go to a new group of %s as far as its rows share them', (_, make) => {
    const project = make();
    expect(ofLaterNode(project, 'gpu')).toEqual(gpu);
    expect(['cmp01', 'gpu01', 'gpu02'].map((name) => marks(project, name))).toEqual([
      ['disk=hdd'],
      ['disk=nvme', ...gpu],
      [...gpu, 'new:NoExecute'],
    ]);
    expect(exported(project)).toMatch(/^gpu01,.*,"gpu=a100,disk=nvme",gpu=true:NoSchedule\r$/m);
    expect(editsOfExport(project)).toBe(0);
    expect(applyChange(project, importNodes, { text: table }).edits.size).toBe(0);
  });

  it('pass from nodes to the group that they form, and stay with one that leaves it', () => {
    const grouped = imported(site, 'cmp01,compute,r1,slow,disk=hdd,');
    expect(ofLaterNode(grouped, 'slow')).toEqual(['disk=hdd']);
    expect(grouped.target.traits.read(grouped, grouped.findNode('cmp01')).labels).toEqual([]);
    expect(marks(imported(grouped, 'cmp01,compute,r1,-,disk=hdd,'), 'cmp01')).toEqual(['disk=hdd']);
  });

  it('leave an existing group as it is', () => {
    const after = imported(
      site,
      'cmp01,compute,r1,gpu,"disk=hdd,gpu=a100",gpu=true:NoSchedule',
      'gpu03,compute,r1,gpu,gpu=h100,',
    );
    expect(marks(after, 'cmp01')).toEqual(['disk=hdd', ...gpu]);
    expect(marks(after, 'gpu03')).toEqual(['gpu=h100', 'gpu=true:NoSchedule']);
    expect(ofLaterNode(after, 'gpu')).toEqual(gpu);
    expect(exported(after)).toMatch(/^gpu03,.*,gpu=h100,gpu=true:NoSchedule\r$/m);
    expect(editsOfExport(after)).toBe(0);
  });

  it('tell a row that it cannot take away its group’s', () => {
    const { edits, notes } = applyChange(site, importNodes, { text: 'hostname,taints\ngpu01,' });
    expect(edits.size).toBe(0);
    expect(notes[0].message).toMatch(/^The table leaves out gpu=true:NoSchedule for gpu01/);
  });

  it('keep those of a rack', () => {
    const session = new FormSession(site.model.files, site.target.forms.kubelet, {
      kind: 'rack',
      rack: 'r2',
    });
    const { project } = session.set(target === 'salt' ? 'register-with-taints' : 'node:taints', [
      'a=b:NoSchedule',
    ]);
    expect(marks(imported(project, 'st01,compute,r2,store,,c=d:NoSchedule'), 'st01')).toEqual([
      'a=b:NoSchedule',
      'c=d:NoSchedule',
    ]);
  });
});
