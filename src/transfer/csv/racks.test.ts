import { describe, expect, it } from 'vitest';
import { checkProject } from '../../checks/check-project';
import { applyChange } from '../../edit/apply-change';
import { formatCidr } from '../../net/subnet';
import { addressesOf } from '../../project/node-addresses';
import { segmentsOf } from '../../project/segments';
import { targetOf } from '../../targets/all-targets';
import { FormSession } from '../../test-support/form-session';
import { changed, pillarAt, projectOf } from '../../test-support/changing';
import { createFromTable } from './create-from-table';
import { exportNodes } from './export-nodes';
import { importNodes } from './import-nodes';
import { planImport } from './plan-import';

const made = (text, given = {}) => projectOf(createFromTable(text, { name: 'site', ...given }).files);
const findings = (project) => checkProject(project).map(({ rule }) => rule);
const segments = (project) =>
  segmentsOf(project).map(({ racks, subnet, gateway }) => `${racks} ${formatCidr(subnet)} ${gateway}`);
const nodes = (project) =>
  project.nodes.map((node) =>
    [node.hostname, node.role, node.rack, ...Object.values(addressesOf(project, node))].join(' '),
  );

const dual = `hostname,role,rack,control_address,control_gateway,control_address6,control_gateway6,mac,labels,taints
m1,control,A,10.5.1.11/24,10.5.1.254,FD00:5:1::11/64,fe80::1,,,
w1,compute,A,10.5.1.1/24,,fd00:5:1::21/64,,,-,
w2,compute,B 7,10.5.2.21/25,10.5.2.126,fd00:5:2:0::21/64,fd00:5:2::1,0C-42-A1-00-00-59,"gpu=A100, example.org/fast=true",gpu=yes:NoSchedule`;
const site = made(dual);

describe('a new cluster from a table with racks', () => {
  it('takes the segments from the prefixes and gateways, in both families', () => {
    expect(segments(site)).toEqual([
      'a 10.5.1.0/24 10.5.1.254',
      'b-7 10.5.2.0/25 10.5.2.126',
      'a fd00:5:1::/64 fe80::1',
      'b-7 fd00:5:2::/64 fd00:5:2::1',
    ]);
    expect(nodes(site)).toEqual([
      'm1 control a 10.5.1.11 fd00:5:1::11',
      'w1 compute a 10.5.1.1 fd00:5:1::21',
      'w2 compute b-7 10.5.2.21 fd00:5:2::21',
    ]);
    expect(findings(site)).toEqual([]);
  });

  it('keeps pods off the control nodes, unless the table has no others', () => {
    expect(pillarAt(site, 'm1', 'kubeadm:node:schedulable')).toBeUndefined();
    expect(pillarAt(made('hostname,role\nm1,control'), 'm1', 'kubeadm:node:schedulable')).toBe(true);
  });

  it('says nothing of an engine that it never had', () => {
    expect(createFromTable(dual, { engine: 'cilium' }).notes.join()).not.toContain('Calico');
  });

  it('gives a node its MAC address, labels and taints, beside its zone', () => {
    expect(pillarAt(site, 'w2', 'linux:network:interface:ens3:mac')).toBe('0c:42:a1:00:00:59');
    expect(pillarAt(site, 'w2', 'kubeadm:node')).toMatchObject({
      labels: { gpu: 'A100', 'example.org/fast': 'true', 'topology.kubernetes.io/zone': 'b-7' },
      taints: ['gpu=yes:NoSchedule'],
    });
  });

  it('uses the loopback balancer for control nodes on several segments, and keeps the pods clear of all', () => {
    const spread = made(
      'name,role,rack,ip\nm1,control,1,10.1.0.11/24\nm2,control,2,10.128.0.11/24\nm3,control,3,10.254.0.11/24',
    );
    expect(pillarAt(spread, 'm2', 'kubeadm:endpoint:balancer')).toBe('loopback');
    expect(findings(spread)).toEqual([]);
  });

  it('makes a rack of each subnet where the table names none, and says which gateways it assumes', () => {
    const { files, notes } = createFromTable(
      'name,role,ip\nm1,control,10.5.1.11/24\nw1,compute,10.5.2.1/24',
      {},
    );
    expect(segments(projectOf(files))).toEqual([
      'rack1 10.5.1.0/24 10.5.1.1',
      'rack2 10.5.2.0/24 10.5.2.254',
    ]);
    expect(notes).toEqual([
      'The table does not say, so the cluster takes the gateway 10.5.1.1.',
      'The table does not say, so rack rack2 takes the gateway 10.5.2.254.',
    ]);
  });

  it('says in one note what all racks assume, and sets apart what must be heeded', () => {
    const table =
      'name,role,rack,ip\nm1,control,a,10.5.1.11/24\nm2,control,b,10.5.2.11/24\nm3,control,c,10.5.3.11/24';
    const { notes, warnings } = createFromTable(table, { target: 'salt' });
    expect(notes).toContain(
      'The table does not say, so rack b takes the gateway 10.5.2.1; rack c takes the gateway 10.5.3.1.',
    );
    expect(warnings).toEqual([expect.stringContaining('put them on one subnet')]);
  });

  it('moves the cluster’s own subnet with the one rack that is in it', () => {
    const form = new FormSession(site.model.files, targetOf(site).forms.racks, { kind: 'rack', rack: 'a' });
    const { project } = form.set('control:subnet', '10.5.0.0/23');
    expect(segments(project).slice(0, 2)).toEqual(['a 10.5.0.0/23 10.5.1.254', 'b-7 10.5.2.0/25 10.5.2.126']);
    expect(segments(form.set('control:subnet', '10.7.0.0/23').project)).toHaveLength(4);
    expect(findings(form.project)).toEqual([]);
  });

  it('blames a gateway of another subnet on its own row alone', () => {
    const text = 'name,rack,control gateway\nw2,a,10.5.2.126\nw1,a,10.5.1.254';
    expect(planImport(site, { text }).rows.map(({ reason }) => reason)).toEqual([
      'The gateway “10.5.2.126” is not on the control network of rack a, 10.5.1.0/24.',
      undefined,
    ]);
  });

  it('tells segments by their gateways, and without those or prefixes keeps one network', () => {
    const table =
      'name,role,rack,ip,control gateway\nm1,control,a,10.5.0.11,10.5.0.1\nw1,compute,b,10.5.1.21,10.5.1.1';
    expect(segments(made(table))).toEqual(['a 10.5.0.0/24 10.5.0.1', 'b 10.5.1.0/24 10.5.1.1']);
    expect(segments(made(table.replace(/,[^,]*$/gm, '')))[0]).toBe('a,b 10.5.0.0/23 10.5.0.1');
  });

  it('gives the deploy network no IPv6 where the table has none, and leads out by the control network', () => {
    const mixed = made('name,role,ip,ipv6,deploy ip\nm1,control,10.5.1.11/24,fd00:5:1::11/64,10.6.1.11/24');
    const { ens3, ens4 } = pillarAt(mixed, 'm1', 'linux:network:interface');
    expect([ens3.gateway, ens3.address6, ens4.gateway, ens4.gateway6]).toEqual([
      '10.6.1.1',
      undefined,
      undefined,
      'fd00:5:1::1',
    ]);
    expect(findings(mixed)).toEqual([]);
  });

  it('makes an IPv6-only cluster, whatever the column is called', () => {
    const only = made(
      'name,role,rack,IP Address\nm1,control,a,fd00:5:1::11/64\nw1,compute,b,fd00:5:2::21/64',
    );
    expect(nodes(only)).toEqual(['m1 control a fd00:5:1::11', 'w1 compute b fd00:5:2::21']);
    expect(findings(only)).toEqual([]);
  });

  it('makes a Salt model, and says that IPv6 is left out and the MAC address unread', () => {
    const { files, notes } = createFromTable(dual, { target: 'salt' });
    const salt = projectOf(files);
    expect(findings(salt)).toEqual(['ignored-key']);
    expect(pillarAt(salt, 'w2', 'kubernetes:pool:kubelet:daemon_opts:node-labels')).toBe(
      'topology.kubernetes.io/zone=b-7,gpu=A100,example.org/fast=true',
    );
    expect(pillarAt(salt, 'w2', 'linux:network:interface:ens3:route')).toBeUndefined();
    const text = exportNodes(salt, { role: 'compute' });
    expect(applyChange(salt, importNodes, { text }).edits.size).toBe(0);
    expect(notes).toContain('Column “control_address6” is left out. The cluster has no IPv6 there.');
  });

  it('reads NetBox’s export of devices', () => {
    const netbox = made(
      [
        'ID,Name,Status,Site,Rack,Position,Role,Manufacturer,Type,IP Address,IPv4 Address,IPv6 Address,OOB IP',
        '1,tor-1,Active,Oslo,Rack 1,42,Leaf Switch,Arista,7050,10.5.1.1/24,10.5.1.1/24,,',
        '2,m1,Active,Oslo,Rack 1,1,Kubernetes Control Plane,Dell,R650,fd00:5:1::11/64,10.5.1.11/24,fd00:5:1::11/64,10.9.0.1/24',
        '3,w1,Active,Oslo,Rack 2,1,k8s-worker,Dell,R650,fd00:5:2::21/64,10.5.2.21/24,fd00:5:2::21/64,10.9.0.2/24',
        '4,w2,Active,Oslo,Rack 2,2,Worker,Dell,R650,fd00:5:2::22/64,10.5.2.22/24,fd00:5:2::22/64,10.9.0.3/24',
        '5,,Active,Oslo,Rack 2,3,Patch Panel,Generic,24,,,,',
      ].join('\r\n'),
    );
    expect(nodes(netbox)).toEqual([
      'm1 control rack-1 10.5.1.11 fd00:5:1::11',
      'w1 compute rack-2 10.5.2.21 fd00:5:2::21',
      'w2 compute rack-2 10.5.2.22 fd00:5:2::22',
    ]);
    expect(findings(netbox)).toEqual([]);
  });
});

describe('an import into a cluster with racks', () => {
  const rows = (text) =>
    planImport(site, { text }).rows.map(({ action, rack, addresses, reason }) =>
      [action, reason ?? [rack, addresses.control]].flat().join(' ').trim(),
    );

  it('changes nothing with its own export, from which the same cluster is made again', () => {
    const [control, compute] = ['control', 'compute'].map((role) => exportNodes(site, { role }));
    for (const text of [control, compute])
      expect(applyChange(site, importNodes, { text }).edits.size).toBe(0);
    const again = made(control + compute);
    expect(exportNodes(again, { role: 'compute' })).toBe(compute);
    expect([segments(again), nodes(again)]).toEqual([segments(site), nodes(site)]);
  });

  it('moves a node, finds a rack by the address, and adds a rack', () => {
    const text = 'name,rack,ip\nw1,b-7,\nw3,-,10.5.2.40\nw4,c,10.5.3.9/24';
    expect(rows(text)).toEqual(['change b-7 10.5.2.22', 'add b-7 10.5.2.40', 'add c 10.5.3.9']);
    expect(segments(changed(site, importNodes, { text }))).toContain('c 10.5.3.0/24 10.5.3.1');
  });

  it.each([
    ['labels\nw1,not a label', /^error “not a label”/],
    ['taints\nw1,gpu=yes:Never', /^error “gpu=yes:Never”/],
    ['mac\nw1,0c:42:a1', /^error “0c:42:a1”/],
    ['mac\nw1,0c42.a100.0001\nm1,0C:42:A1:00:00:01', /is on line 2 too/],
  ])('does not take name,%j', (lines, reason) => {
    expect(rows(`name,${lines}`).at(-1)).toMatch(reason);
  });

  it('tells a row whose rack alone was changed where its address belongs, and leaves the others be', () => {
    expect(rows(exportNodes(site, { role: 'compute' }).replace(',b-7,', ',a,').replace('/25', ''))).toEqual([
      'keep',
      'error 10.5.2.21 is outside the control network of rack a, 10.5.1.0/24. It belongs to rack b-7.',
    ]);
  });

  it('changes a rack’s gateway', () => {
    const after = changed(site, importNodes, { text: 'name,control_gateway\nw2,10.5.2.1' });
    expect(segments(after).slice(0, 2)).toEqual(['a 10.5.1.0/24 10.5.1.254', 'b-7 10.5.2.0/25 10.5.2.1']);
  });

  it.each([
    ['w1,b-7,10.5.1.1,', /error 10.5.1.1 is outside the control network of rack b-7/],
    ['w3,b-7,10.5.2.30/24,', /another prefix than the control network of rack b-7/],
    ['w3,c,10.5.3.9/24,\nw4,c,10.5.4.9/24,', /is 10.5.4.0\/24 here, and 10.5.3.0\/24 on line 2/],
    ['w3,c,10.5.3.9/24,10.5.3.1\nw4,c,,10.5.3.2', /is 10.5.3.2 here, and 10.5.3.1 on line 2/],
    ['w3,c,10.5.3.9/24,10.5.4.1', /error The gateway “10.5.4.1” is not on the control network of rack c/],
    ['w3,c,10.5.3.1/24,10.5.3.1', /the gateway’s address/],
    ['w3,c,10.5.2.200/23,', /error Rack c: .*overlaps the control network of rack b-7/],
    ['w3,größe,10.5.3.9/24,', /cannot name a rack/],
    ['w3,c,10.5.3.9/24,\nw4,,,', /ask The rack is empty under “c”/],
  ])('does not take %j', (lines, reason) => {
    expect(rows(`name,rack,ip,control_gateway\n${lines}`).at(-1)).toMatch(reason);
  });
});
