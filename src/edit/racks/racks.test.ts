import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../checks/check-project';
import { addressesOf } from '../../project/node-addresses';
import { segmentsOf } from '../../project/segments';
import { targetOf } from '../../targets/all-targets';
import { clusterAddOns } from '../../targets/kubeadm/charts/cluster-add-ons';
import { changed, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { cluster, FormSession } from '../../test-support/form-session';
import { overviewOf } from '../../views/overview';
import { applyChange } from '../apply-change';
import { cloneCluster } from '../clusters/clone-cluster';
import { setFormField } from '../fields/change-form';
import { moveNetwork } from '../networks/move-network';
import { addNodes } from '../nodes/add-nodes';
import { removeGroup } from '../nodes/groups';
import { updateNodes } from '../nodes/update-nodes';
import { addRack, removeRack, renameRack } from './rack-changes';

const segments = (number) => ({
  control: { subnet: `10.20.${number}.0/24` },
  deploy: { subnet: `10.10.${number}.0/24` },
});
const withRacks = (files, ...numbers) =>
  numbers.reduce(
    (project, number) => changed(project, addRack, { name: `r${number}`, segments: segments(number) }),
    projectOf(files),
  );
const move = (project, rack, ...nodes) =>
  changed(project, updateNodes, { updates: nodes.map((node) => ({ node, rack })) });
const addresses = (project, hostname) => addressesOf(project, project.findNode(hostname));
const findings = (project) => checkProject(project).map(({ rule, message }) => `${rule}: ${message}`);
const set = (project, form, scope, id, value) =>
  changed(project, setFormField, { form: targetOf(project).forms[form], scope, id, value });
const inRack = (rack) => ({ kind: 'rack', rack });

function rendered(project, hostname, path) {
  const previews = project.render(project.resolve(project.findNode(hostname).name).parameters);
  return previews.find((preview) => preview.path.includes(path))?.text;
}
const netplan = (project, hostname) => parse(rendered(project, hostname, 'netplan')).network;

describe('kubeadm', () => {
  const site = move(withRacks(kubeadmCluster(), 1, 2), 'r2', 'cmp01');

  it('gives a moved node the addresses, gateway, routes and zone of its rack', () => {
    expect(netplan(site, 'cmp01').ethernets).toMatchObject({
      ens3: { addresses: ['10.10.2.21/24'], routes: [{ to: 'default', via: '10.10.2.1' }] },
      ens4: {
        addresses: ['10.20.2.21/24'],
        routes: [
          { to: '10.20.0.0/24', via: '10.20.2.1' },
          { to: '10.20.1.0/24', via: '10.20.2.1' },
        ],
      },
    });
    expect(netplan(site, 'ctl01').ethernets.ens4.routes).toEqual([
      { to: '10.20.1.0/24', via: '10.20.0.1' },
      { to: '10.20.2.0/24', via: '10.20.0.1' },
    ]);
    expect(rendered(site, 'cmp01', 'kubeadm.yaml')).toContain('topology.kubernetes.io/zone=r2');
    expect(findings(site)).toEqual([]);
  });

  it('keeps the route to a segment beside one in another table', () => {
    const tablesWith = (table) => {
      const form = new FormSession(site.model.files, targetOf(site).forms.routes, inRack('r2'));
      form.run('add-route:ens4', { destination: '10.20.1.0/24', gateway: '10.20.2.2', table });
      const { routes } = netplan(form.project, 'cmp01').ethernets.ens4;
      return routes.filter(({ to }) => to === '10.20.1.0/24').map((route) => route.table);
    };
    expect(['100', '254', ''].map(tablesWith)).toEqual([[100, undefined], [254], [undefined]]);
  });

  it('sends a route through the gateway by way of each rack’s own', () => {
    const form = new FormSession(site.model.files, targetOf(site).forms.routes);
    form.run('add-route:ens4', { destination: '192.168.7.0/24', gateway: '10.20.0.1' });
    const route = 'linux:network:interface:ens4:route:to_192_168_7_0_24:gateway';
    expect(['cmp01', 'cmp02'].map((name) => form.pillar(name, route))).toEqual(['10.20.2.1', '10.20.0.1']);
    expect(findings(form.project)).toEqual([]);
  });

  it('gives a new node the next free addresses of its rack, and refuses those of another', () => {
    const grown = changed(site, addNodes, { role: 'compute', nodes: [{ rack: 'r2' }, { rack: 'r1' }, {}] });
    expect(['cmp03', 'cmp04', 'cmp05'].map((name) => addresses(grown, name).control)).toEqual([
      '10.20.2.22',
      '10.20.1.21',
      '10.20.0.23',
    ]);
    const update = (fields) =>
      refused(site, updateNodes, { updates: [{ node: 'cmp01', ...fields }] }).message;
    expect(update({ addresses: { control: '10.20.1.30' } })).toBe(
      '10.20.1.30 is outside the control network of rack r2, 10.20.2.0/24. It belongs to rack r1.',
    );
    expect(update({ addresses: { control: '10.20.2.1' } })).toBe('10.20.2.1 is the gateway’s address.');
    expect(update({ rack: 'r1', addresses: { control: '10.20.2.21' } })).toMatch(/outside .* rack r1/);
    expect(update({ rack: 'r9' })).toBe('There is no rack named r9.');
  });

  it('keeps the addresses of a node whose rack shares the cluster’s subnets', () => {
    const flat = changed(projectOf(kubeadmCluster()), addRack, { name: '1', nodes: ['ctl01', 'cmp01'] });
    expect(addresses(flat, 'cmp01').control).toBe('10.20.0.21');
    expect(pillarAt(flat, 'ctl01', 'kubeadm:endpoint:balancer')).toBe('keepalived');
    expect(pillarAt(flat, 'ctl01', 'kubeadm:node:labels')).toEqual({ 'topology.kubernetes.io/zone': '1' });
    expect(findings(flat)).toEqual([]);
  });

  it('asks before it replaces the virtual address of control nodes that come to span segments', () => {
    const { notes } = applyChange(site, updateNodes, { updates: [{ node: 'ctl02', rack: 'r1' }] });
    expect(notes).toMatchObject([{ needsConsent: true, message: expect.stringContaining('loopback') }]);
    const spread = move(site, 'r1', 'ctl02');
    expect(pillarAt(spread, 'cmp02', 'kubeadm:endpoint')).toMatchObject({
      balancer: 'loopback',
      members: { ctl01: '10.20.0.11', ctl02: '10.20.1.11', ctl03: '10.20.0.13' },
    });
    expect(findings(spread)).toEqual([]);
    const added = changed(site, addNodes, { role: 'control', nodes: [{ rack: 'r2' }] });
    expect(pillarAt(added, 'ctl04', 'kubeadm:endpoint:balancer')).toBe('loopback');
  });

  it('takes the virtual address along when all control nodes move', () => {
    const moved = move(site, 'r1', 'ctl01', 'ctl02', 'ctl03');
    expect(pillarAt(moved, 'ctl01', 'kubeadm:endpoint')).toMatchObject({
      balancer: 'keepalived',
      address: '10.20.1.10',
    });
    expect(findings(moved)).toEqual([]);
  });

  it('says that racks share a new network, and leaves its first addresses to the switches', () => {
    const form = new FormSession(site.model.files, targetOf(site).forms.cluster);
    form.run('add-network', { name: 'storage', subnet: '10.30.0.0/24' });
    expect(['cmp01', 'cmp02'].map((name) => addresses(form.project, name).storage)).toEqual([
      '10.30.0.14',
      '10.30.0.22',
    ]);
    expect(form.notes).toEqual([expect.stringContaining('All racks share 10.30.0.0/24')]);
  });

  it('moves one segment, with its nodes and the routes to it, and no other', () => {
    const moved = set(site, 'racks', inRack('r2'), 'control:subnet', '10.30.0.0/23');
    expect(netplan(moved, 'cmp01').ethernets.ens4.addresses).toEqual(['10.30.0.21/23']);
    expect(netplan(moved, 'cmp02').ethernets.ens4).toMatchObject({
      addresses: ['10.20.0.22/24'],
      routes: [{ to: '10.20.1.0/24' }, { to: '10.30.0.0/23' }],
    });
    const own = changed(site, moveNetwork, { name: 'control', subnet: '10.40.0.0/22' });
    expect(netplan(own, 'cmp01').ethernets.ens4.addresses).toEqual(['10.20.2.21/24']);
    expect([...findings(moved), ...findings(own)]).toEqual([]);
  });

  it('lets a rack join another’s subnet and leave it again', () => {
    const joined = set(site, 'racks', inRack('r2'), 'control:subnet', '10.20.0.0/24');
    expect(addresses(joined, 'cmp01').control).toBe('10.20.0.21');
    expect(pillarAt(joined, 'cmp01', '_param:control_network_segments')).toEqual([
      '10.20.0.0/24',
      '10.20.1.0/24',
    ]);
    const apart = set(joined, 'racks', inRack('r2'), 'control:subnet', '10.20.2.0/24');
    expect(netplan(apart, 'cmp01')).toEqual(netplan(site, 'cmp01'));
  });

  it('takes a rack’s routers along when it leaves a subnet that it shared', () => {
    const shared = changed(site, addRack, { name: 'r3', nodes: ['cmp02'] });
    const form = new FormSession(shared.model.files, targetOf(site).forms.bgp).set('bgp:enabled', true);
    form.at(inRack('r3')).set('bgp:peers', ['10.20.0.252', '10.20.0.253']);
    form.at(inRack('r3'), targetOf(site).forms.racks).set('control:gateway', '10.20.0.254');
    form.set('control:subnet', '10.20.3.0/24');
    expect(form.pillar('cmp02', '_param:control_network_gateway')).toBe('10.20.3.254');
    expect(form.pillar('cmp02', 'kubeadm:bgp:peers')).toEqual(['10.20.3.252', '10.20.3.253']);
    expect(findings(form.project)).toEqual([]);
  });

  it('names the other rack when a subnet would grow into it', () => {
    expect(() =>
      set(withRacks(kubeadmCluster(), 2, 3), 'racks', inRack('r2'), 'control:subnet', '10.20.2.0/23'),
    ).toThrow('overlaps the control network of rack r3');
  });

  it('gives a rack the VLAN of the subnet that it joins', () => {
    const bonded = move(withRacks(kubeadmCluster({ layout: 'bond-vlan' }), 1, 2), 'r2', 'cmp01');
    const tagged = set(bonded, 'racks', inRack('r1'), 'control:vlan', '121');
    const joined = set(tagged, 'racks', inRack('r2'), 'control:subnet', '10.20.1.0/24');
    const added = changed(tagged, addRack, { name: 'r3', segments: segments(1), nodes: ['cmp01'] });
    const back = set(joined, 'racks', inRack('r2'), 'control:subnet', '10.20.0.0/24');
    expect([joined, added, back].map((each) => Object.keys(netplan(each, 'cmp01').vlans).at(-1))).toEqual([
      'bond0.121',
      'bond0.121',
      'bond0.20',
    ]);
  });

  it.each([
    [{ name: 'r1' }, /already/],
    [{ name: 'Rack 3' }, /cannot name a rack/],
    [
      { name: 'r3', segments: { control: { subnet: '10.20.2.128/25' } } },
      /overlaps the control network of rack r2/,
    ],
    [{ name: 'r3', segments: { control: { subnet: '10.128.3.0/24' } } }, /pod range/],
    [
      { name: 'r3', segments: { control: { subnet: '10.9.0.0/24' }, deploy: { subnet: '10.9.0.0/24' } } },
      /overlaps/,
    ],
    [
      { name: 'r3', segments: { control: { subnet: '10.20.3.0/24', gateway: '10.20.4.1' } } },
      /host’s address/,
    ],
  ])('refuses the rack %j', (rack, message) => {
    expect(refused(site, addRack, rack).message).toMatch(message);
  });

  it('renames a rack with its zone, and leaves nothing of a removed one', () => {
    const renamed = changed(site, renameRack, { name: 'r2', to: 'b07' });
    expect(rendered(renamed, 'cmp01', 'kubeadm.yaml')).toContain('topology.kubernetes.io/zone=b07');
    const empty = changed(withRacks(kubeadmCluster(), 1), removeRack, { name: 'r1' });
    expect(empty.model.files).toEqual(kubeadmCluster());
    expect(addresses(changed(site, removeRack, { name: 'r2' }), 'cmp01').control).toBe('10.20.0.23');
  });

  it('applies a setting to both roles of a rack, below a group’s', () => {
    const tuned = set(move(site, 'r2', 'ctl03'), 'kubelet', inRack('r2'), 'kubelet:maxPods', '60');
    const pods = ['ctl03', 'cmp01', 'cmp02'].map((name) => pillarAt(tuned, name, 'kubeadm:kubelet').maxPods);
    expect(pods).toEqual([60, 60, undefined]);
    const grouped = changed(tuned, updateNodes, { updates: [{ node: 'cmp01', group: 'gpu' }] });
    const own = set(grouped, 'kubelet', { kind: 'group', group: 'gpu' }, 'kubelet:maxPods', '30');
    expect(pillarAt(move(own, 'r1', 'cmp01'), 'cmp01', 'kubeadm:kubelet').maxPods).toBe(30);
    expect(pillarAt(own, 'cmp01', 'kubeadm:kubelet').maxPods).toBe(30);
  });

  it('keeps the zone when a rack’s labels are reset, or a group drops an inherited one', () => {
    const grouped = changed(site, updateNodes, { updates: [{ node: 'cmp01', group: 'gpu' }] });
    const form = () => new FormSession(grouped.model.files, targetOf(site).forms.kubelet);
    const reset = form().at(inRack('r2')).reset('node:labels');
    const dropped = form()
      .set('node:labels', ['site=a'])
      .at({ kind: 'group', group: 'gpu' })
      .set('node:labels', ['gpu=yes']);
    expect(
      [reset, dropped].map(
        ({ project }) => /node-labels\s+value: (.*)/.exec(rendered(project, 'cmp01', 'kubeadm.yaml'))?.[1],
      ),
    ).toEqual(['topology.kubernetes.io/zone=r2', 'gpu=yes,topology.kubernetes.io/zone=r2']);
  });

  it('lets a null take the zone away', () => {
    const files = [...site.model.files].map(([path, text]) => [
      path,
      text.replace('${_param:rack_name}', 'null'),
    ]);
    expect(rendered(projectOf(new Map(files)), 'cmp01', 'kubeadm.yaml')).not.toContain('zone');
  });

  it('tags a network with the VLAN of each rack', () => {
    const bonded = move(withRacks(kubeadmCluster({ layout: 'bond-vlan' }), 1), 'r1', 'cmp01');
    const tagged = set(bonded, 'racks', inRack('r1'), 'control:vlan', '121');
    expect(netplan(tagged, 'cmp01').vlans['bond0.121']).toMatchObject({
      id: 121,
      addresses: ['10.20.1.21/24'],
    });
    expect(netplan(tagged, 'cmp02')).toEqual(netplan(bonded, 'cmp02'));
    expect(findings(tagged)).toEqual([]);
  });

  it('has MetalLB announce an address only from the nodes of its segment', () => {
    const on = set(site, 'addons', { kind: 'cluster' }, 'metallb:enabled', true);
    const pooled = set(on, 'addons', { kind: 'cluster' }, 'metallb:addresses', [
      '10.20.2.200-10.20.2.209',
      '10.20.0.208/28',
    ]);
    const { text } = clusterAddOns(pooled).files.get('manifests/metallb.yaml')();
    const specs = parseAllDocuments(text).map((document) => document.toJS().spec);
    expect(
      specs.map(({ addresses, nodeSelectors }) => addresses ?? nodeSelectors[0].matchExpressions[0].values),
    ).toEqual([
      ['10.20.2.200-10.20.2.209'],
      ['cmp01'],
      ['10.20.0.208/28'],
      ['ctl01', 'ctl02', 'ctl03', 'cmp02'],
    ]);
  });

  it('leaves the other forms working when every node is in a rack', () => {
    const full = move(move(site, 'r1', 'ctl01', 'ctl02', 'ctl03'), 'r2', 'cmp02');
    const form = new FormSession(full.model.files, targetOf(full).forms.cluster);
    expect(form.attempt('endpoint:address', '10.20.2.9').message).toBe(
      'Type a free address on 10.20.1.0/24.',
    );
    form.set('endpoint:address', '10.20.1.9');
    form.at(cluster, targetOf(full).forms.interfaces).set('ens4:name', 'eth7');
    expect(netplan(form.project, 'cmp01').ethernets.eth7).toEqual(netplan(full, 'cmp01').ethernets.ens4);
    expect(findings(form.project)).toEqual([]);
  });

  it('gives the racks of a clone other subnets', () => {
    const clone = changed(site, cloneCluster, { name: 'twin', domain: 'twin.local' });
    const subnets = (project) => segmentsOf(project).map(({ subnet }) => subnet.first);
    expect(new Set([...subnets(site), ...subnets(clone)]).size).toBe(12);
    expect(findings(clone)).toEqual([]);
  });

  it('draws each rack and each segment', () => {
    const { racks, ranges, network } = overviewOf(site);
    expect(racks.map(({ name, size, segments: [{ cidr }] }) => [name, size, cidr])).toEqual([
      ['r1', 0, '10.20.1.0/24'],
      ['r2', 1, '10.20.2.0/24'],
      [undefined, 4, '10.20.0.0/24'],
    ]);
    expect(ranges.filter(({ name }) => name === 'control').map(({ used }) => used)).toEqual([6, 1, 2]);
    expect(network.groups.flatMap(({ taps }) => taps).filter(({ isOff }) => isOff)).toEqual([]);
  });
});

describe('Salt', () => {
  const site = move(withRacks(saltCluster(), 1, 2), 'r2', 'cmp01');
  const routes = (project, hostname, device = 'ens4') =>
    rendered(project, hostname, `if-up.d/route-${device}`)?.match(/(?<=add )\S+ via \S+/g);

  it('spells out the routes between segments, also for the Salt master', () => {
    expect(routes(site, 'cmp01')).toEqual([
      '10.20.0.0/255.255.255.0 via 10.20.2.1',
      '10.20.1.0/255.255.255.0 via 10.20.2.1',
    ]);
    expect(routes(site, 'cfg01')).toEqual([
      '10.20.1.0/255.255.255.0 via 10.20.0.1',
      '10.20.2.0/255.255.255.0 via 10.20.0.1',
    ]);
    expect(routes(site, 'cmp01', 'ens3')).toBeUndefined();
    expect(findings(site)).toEqual([]);
  });

  it('has Calico tunnel between subnets, also when it comes after the racks', () => {
    const calico = ['flannel', 'calico'].reduce(
      (project, engine) => changed(project, targetOf(project).setEngine, { engine }),
      site,
    );
    expect(pillarAt(calico, 'cmp01', '_param:calico_ipip_mode')).toBe('CrossSubnet');
    expect(findings(calico)).toEqual([]);
  });

  it('routes a network between its segments once it has a gateway', () => {
    const { forms } = targetOf(site);
    const form = new FormSession(site.model.files, forms.cluster);
    form.run('add-network', { name: 'storage', subnet: '10.30.0.0/24' });
    form
      .at(cluster, forms.interfaces)
      .run('add-nic', { name: 'ens5', address: { reference: '_param:storage_address' } });
    form.at(inRack('r2'), forms.racks).set('storage:subnet', '10.30.2.0/24');
    form.at(cluster, forms.cluster).set('storage:gateway', '10.30.0.1');
    expect(routes(form.project, 'cmp02', 'ens5')).toEqual(['10.30.2.0/255.255.255.0 via 10.30.0.1']);
    expect(findings(form.project)).toEqual([]);
  });

  it('drops the routes to a removed rack', () => {
    const fewer = changed(site, removeRack, { name: 'r1' });
    expect(routes(fewer, 'cmp01')).toEqual(['10.20.0.0/255.255.255.0 via 10.20.2.1']);
    const none = changed(fewer, removeRack, { name: 'r2' });
    expect([routes(none, 'cmp01'), faultsOf(none), findings(none)]).toEqual([undefined, [], []]);
  });

  it('keeps the zone beside a group’s own labels, and on control nodes', () => {
    const grouped = changed(site, updateNodes, { updates: [{ node: 'cmp01', group: 'gpu' }] });
    const labelled = set(grouped, 'kubelet', { kind: 'group', group: 'gpu' }, 'node-labels', [
      'topology.kubernetes.io/zone=',
      'gpu=yes',
    ]);
    expect(rendered(labelled, 'cmp01', 'default/kubelet')).toContain(
      'topology.kubernetes.io/zone=r2,gpu=yes',
    );
    const moved = move(site, 'r1', 'ctl01', 'ctl02', 'ctl03');
    expect(rendered(moved, 'ctl01', 'default/kubelet')).toContain('topology.kubernetes.io/zone=r1');
    expect(findings(moved)).toEqual([]);
  });

  it('gives a node with labels of its own those of the group that it is in', () => {
    const regroup = (project, node, group) => changed(project, updateNodes, { updates: [{ node, group }] });
    const label = (project, scope, item) =>
      set(project, 'kubelet', scope, 'node-labels', [
        `topology.kubernetes.io/zone=${scope.node ? 'r2' : ''}`,
        item,
      ]);
    const pool = label(regroup(site, 'cmp02', 'gpu'), { kind: 'group', group: 'gpu' }, 'gpu=yes');
    const own = label(pool, { kind: 'node', node: 'cmp01.demo.local' }, 'disk=ssd');
    const joined = move(regroup(own, 'cmp01', 'gpu'), 'r1', 'cmp01');
    const left = [regroup(joined, 'cmp01', null), changed(joined, removeGroup, { name: 'gpu' })];
    expect(
      [joined, ...left].map((each) => /zone=(\S+)/.exec(rendered(each, 'cmp01', 'default/kubelet'))[1]),
    ).toEqual(['r1,disk=ssd,gpu=yes', 'r1,disk=ssd', 'r1,disk=ssd']);
  });

  it('declares a new node with its rack', () => {
    const grown = changed(site, addNodes, { role: 'compute', nodes: [{ rack: 'r1', group: 'gpu' }] });
    expect(grown.findNode('cmp03')).toMatchObject({ rack: 'r1', group: 'gpu' });
    expect(findings(grown)).toEqual([]);
  });

  it('takes the virtual address’s interface along to a rack’s VLAN', () => {
    const bonded = move(withRacks(saltCluster({ layout: 'bond-vlan' }), 1), 'r1', 'ctl01', 'ctl02', 'ctl03');
    const tagged = set(bonded, 'racks', inRack('r1'), 'control:vlan', '121');
    expect(pillarAt(tagged, 'ctl01', '_param:keepalived_vip_interface')).toBe('bond0.121');
    expect(routes(tagged, 'ctl01', 'bond0_121')).toEqual(['10.20.0.0/255.255.255.0 via 10.20.1.1']);
    expect(findings(tagged)).toEqual([]);
  });
});
