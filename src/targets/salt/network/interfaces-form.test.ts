import { describe, expect, it } from 'vitest';
import { modelOf } from '../../../project/model';
import { Project } from '../../../project/project';
import { closed, named } from '../../../spec/key';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { addressingKeys, bondKeys, bondModes, identityKeys } from '../../linux/keys';
import { interfacesForm } from '../../linux/network/interfaces-form';
import { engineForm } from '../engine/engine-form';
import { salt } from '../target';
import { saltInterfacesForm, saltRoutesForm } from './network-forms';

const fresh = saltCluster();
const bonded = saltCluster({ layout: 'bond-vlan' });
const flannel = saltCluster({ engine: 'flannel' });
const lab = labModel();
const interfaces = 'linux:network:interface';
const vipInterface = '_param:keepalived_vip_interface';
const open = (files, scope) => new FormSession(files, saltInterfacesForm, scope);

describe('editing an interface', () => {
  it('moves the netmask and gateway with the address', () => {
    const session = open(fresh, role('compute')).set('ens3:address', { reference: '_param:single_address' });
    expect(session.pillar('cmp01', `${interfaces}:ens3`)).toMatchObject({
      address: '10.20.0.21',
      gateway: '10.20.0.1',
    });
  });

  it('leaves no address on a DHCP interface, and finds one again for a static', () => {
    const session = open(fresh, role('compute')).set('ens4:proto', 'dhcp');
    expect(session.pillar('cmp01', `${interfaces}:ens4`)).toEqual({
      enabled: true,
      type: 'eth',
      proto: 'dhcp',
    });
    expect(session.set('ens4:proto', 'static').changes).toEqual({});
  });

  it('resets the address together with the way to get one', () => {
    const session = open(fresh, node('cmp01')).set('ens3:proto', 'dhcp');
    expect(session.reset('ens3:proto').changes).toEqual({});
  });

  it('offers no Reset that would leave an interface incomplete', () => {
    const session = open(fresh, node('cmp01')).run('add-nic', { name: 'ens9', address: '192.0.2.9' });
    expect(session.fields.filter(({ isOverride }) => isOverride)).toEqual([]);
  });

  it('never changes a network’s parameter through an interface', () => {
    const session = open(fresh, node('cmp01')).set('ens4:netmask', '255.255.0.0');
    expect(session.pillar('cmp01', '_param:control_network_netmask')).toBe('255.255.255.0');
    expect(session.pillar('cmp01', `${interfaces}:ens4:netmask`)).toBe('255.255.0.0');
  });

  it('adds to an interface that is given by reference from a later class', () => {
    const session = open(lab, role('control')).set('ens4:mtu', '9000');
    expect(session.changes).toEqual({
      'kubernetes/control.yml': ['+linux:', '+network:', '+interface:', '+ens4:', '+mtu: 9000'],
    });
    expect(session.pillar('ctl01', `${interfaces}:ens4`)).toMatchObject({
      mtu: 9000,
      address: '172.20.1.11',
    });
  });

  it('spells a reference out in its own class, and leaves its other users alone', () => {
    const session = open(lab, role('compute')).set('ens3:gateway', '');
    expect(session.pillar('cmp02', `${interfaces}:ens3`)).not.toHaveProperty('gateway');
    expect(session.pillar('cmp02', `${interfaces}:ens3:address`)).toBe('172.20.0.102');
    expect(session.pillar('cfg01', `${interfaces}:ens3:gateway`)).toBe('172.20.0.1');
  });

  it('has the VIP and the bond follow a new name', () => {
    const session = open(bonded, role('control')).set('eno1:name', 'enp1s0').set('bond0:name', 'bond1');
    const all = session.pillar('ctl01', interfaces);
    expect(Object.keys(all).sort()).toEqual(['bond1', 'bond1.10', 'bond1.20', 'eno2', 'enp1s0']);
    expect(all.bond1).toMatchObject({ slaves: 'enp1s0 eno2', use_interfaces: ['enp1s0', 'eno2'] });
    expect([all.eno2.master, all['bond1.20'].use_interfaces]).toEqual(['bond1', ['bond1']]);
    expect(session.pillar('ctl01', vipInterface)).toBe('bond1.20');
  });

  it('renames a NIC for one node by its name, not its key', () => {
    const session = open(bonded, node('cmp02')).set('eno1:name', 'enp1s0');
    expect(session.pillar('cmp02', interfaces)).toMatchObject({
      eno1: { name: 'enp1s0' },
      bond0: { slaves: 'enp1s0 eno2', use_interfaces: ['enp1s0', 'eno2'] },
    });
    expect(session.pillar('cmp01', `${interfaces}:bond0:slaves`)).toBe('eno1 eno2');
    expect(session.run('reset-interfaces').changes).toEqual({});
  });
});

describe('a bond’s hash policy', () => {
  it('is offered in the modes that hash, and reaches the interfaces file', () => {
    const session = open(bonded, role('compute')).set('bond0:mode', 'active-backup');
    expect(session.field('bond0:hashing-algorithm')).toBeUndefined();
    session.set('bond0:mode', '802.3ad').set('bond0:hashing-algorithm', 'layer3+4');
    const { parameters } = session.project.resolve(session.project.findNode('cmp01').name);
    const file = session.project.target
      .render(parameters)
      .find(({ path }) => path === '/etc/network/interfaces');
    expect(file.text).toContain('bond-xmit_hash_policy layer3+4');
  });
});

describe('the whole cluster’s interfaces', () => {
  const onEach = (session, path) => ['ctl01', 'cmp01', 'cfg01'].map((each) => session.pillar(each, path));

  it('sets a value for control and compute nodes, and leaves the Salt master alone', () => {
    const session = open(fresh, cluster).set('ens4:mtu', '9000');
    expect(onEach(session, `${interfaces}:ens4:mtu`)).toEqual([9000, 9000, undefined]);
    // The engine's classes go when it is switched.
    expect(Object.keys(session.changes)).toEqual(['kubernetes/common.yml']);
    expect(session.set('ens4:mtu', '').changes).toEqual({});
  });

  it('bonds a NIC on both roles, with what only one of them has on it', () => {
    const session = open(fresh, role('control')).set('ens4:name_servers', ['192.0.2.1']);
    session.at(cluster).run('add-bond', { members: ['ens4', 'ens5'] });
    expect(onEach(session, `${interfaces}:bond0:address`)).toEqual(['10.20.0.11', '10.20.0.21', undefined]);
    expect(onEach(session, `${interfaces}:bond0:name_servers`)).toEqual([
      ['192.0.2.1'],
      undefined,
      undefined,
    ]);
    expect(session.pillar('ctl01', vipInterface)).toBe('bond0');
  });

  it('removes a device that is set partly for the cluster and partly for each role', () => {
    const session = open(fresh, cluster).set('ens3:mtu', '9000').run('remove:ens3');
    expect(onEach(session, `${interfaces}:ens3:type`)).toEqual([undefined, undefined, 'eth']);
    expect(onEach(session, `${interfaces}:ens3:mtu`)).toEqual([undefined, undefined, undefined]);
    expect(session.notes[0]).toMatch(/^With ens3 go: .*MTU 9000/);
  });

  it('renames a device on both roles', () => {
    const session = open(bonded, cluster).set('eno1:name', 'enp1s0');
    expect(onEach(session, `${interfaces}:bond0:slaves`)).toEqual([
      'enp1s0 eno2',
      'enp1s0 eno2',
      'eno1 eno2',
    ]);
  });

  it('leaves out, and names, a device that only one role has', () => {
    const [devices] = open(fresh, role('compute')).run('add-nic', { name: 'ens9' }).at(cluster).view.sections;
    expect(devices.parts.map(({ id }) => id)).toEqual(['ens3', 'ens4']);
    expect(devices.description).toContain('differ on ens9');
  });
});

it('shows only the rows that a target has, and needs an ARP target only where there is one', () => {
  const entry = closed('', { ...identityKeys, ...bondKeys, ...addressingKeys });
  const keys = closed('', { linux: closed('', { network: closed('', { interface: named('', entry) }) }) });
  const project = new Project(modelOf(bonded), [{ ...salt, keys }]);
  const [{ parts, actions }] = interfacesForm(project, role('compute'));
  expect(parts.find(({ id }) => id === 'bond0').settings.map(({ id }) => id.slice('bond0:'.length))).toEqual([
    'name',
    'use_interfaces',
    'mode',
    'proto',
    'address',
    'mtu',
    'name_servers',
  ]);
  const mode = actions.find(({ id }) => id === 'add-bond').questions.at(-1);
  expect(mode.input.choices.map(({ value }) => value)).toEqual(bondModes);
});

describe('stacking interfaces', () => {
  it('moves a NIC’s address, routes and VIP to a new bond', () => {
    const session = new FormSession(fresh, saltRoutesForm, cluster).run('route-services:ens4');
    session
      .at(role('control'), saltInterfacesForm)
      .run('add-bond', { members: ['ens4', 'ens5'], mode: '802.3ad' });
    const { ens4, ens5, bond0 } = session.pillar('ctl02', interfaces);
    const slave = { enabled: true, type: 'slave', proto: 'manual', master: 'bond0' };
    expect([ens4, ens5]).toEqual([slave, slave]);
    expect(bond0).toMatchObject({
      proto: 'static',
      address: '10.20.0.12',
      slaves: 'ens4 ens5',
      mode: '802.3ad',
    });
    expect(Object.keys(bond0.route)).toEqual(['kubernetes_services']);
    expect(session.pillar('ctl02', vipInterface)).toBe('bond0');
  });

  it('leaves a bridge’s port no address to inherit', () => {
    const session = open(lab, node('ctl03')).run('add-bridge', { members: ['ens3'] });
    const { ens3, br0 } = session.pillar('ctl03', interfaces);
    expect(ens3).toEqual({ enabled: true, type: 'eth', proto: 'manual' });
    expect(br0).toMatchObject({ address: '172.20.0.13', gateway: '172.20.0.1', use_interfaces: ['ens3'] });
  });

  it('names a VLAN after its parent', () => {
    const session = open(bonded, role('compute')).run('add-vlan', { tag: '30', address: '10.30.0.5' });
    session.set('bond0.30:name', '31');
    expect(session.pillar('cmp01', interfaces)['bond0.31']).toMatchObject({
      type: 'vlan',
      use_interfaces: ['bond0'],
      netmask: '255.255.255.0',
    });
  });

  it('frees the NICs of a bond that a node does without', () => {
    const session = open(bonded, node('cmp01'))
      .run('remove:bond0.10')
      .run('remove:bond0.20')
      .run('remove:bond0');
    const nic = { enabled: true, type: 'eth', proto: 'manual' };
    expect(session.pillar('cmp01', interfaces)).toEqual({ eno1: nic, eno2: nic });
    expect(session.pillar('cmp02', interfaces)).toHaveProperty('bond0');
  });

  it.each([
    ['cmp01', node('cmp01')],
    ['control nodes', role('control')],
  ])('asks before %s lose their part of a removed interface', (who, scope) => {
    const session = open(lab, scope).set('ens3:mtu', '9000').at(role('compute')).run('remove:ens3');
    expect(session.notes).toContainEqual(expect.stringMatching(`^On ${who}: With ens3 go: .*MTU 9000`));
    for (const hostname of ['cmp01', 'ctl01'])
      expect(session.pillar(hostname, `${interfaces}:ens3`)).toBeUndefined();
  });

  it('gives what a bond carries to the NIC that is chosen', () => {
    const session = open(fresh, role('control')).run('add-bond', { members: ['ens4', 'ens5'] });
    session.set('bond0:mtu', '9000').set('bond0:pre_up_cmds', ['true']).run('remove:bond0', { heir: 'ens5' });
    expect(session.pillar('ctl02', interfaces)).toMatchObject({
      ens4: { type: 'eth', proto: 'manual' },
      ens5: { type: 'eth', proto: 'static', address: '10.20.0.12', mtu: 9000, pre_up_cmds: ['true'] },
    });
    expect([session.pillar('ctl02', vipInterface), session.notes]).toEqual(['ens5', []]);
  });

  it('asks about what no other device can take over', () => {
    expect(open(bonded, role('control')).run('remove:bond0.10').notes).toEqual([
      'With bond0.10 go: its address; its default gateway 10.10.0.1.',
    ]);
    const stranded = 'The VIP needs an address on bond0.20, and will find none on control nodes.';
    expect(open(bonded, role('control')).run('remove:bond0.20').notes).toContain(stranded);
    expect(open(bonded, role('control')).set('bond0.20:proto', 'manual').notes).toEqual([stranded]);
  });

  it.each([
    ['eth9', (session) => session.set('ens4:name', 'eth9')],
    ['bond0', (session) => session.run('add-bond', { members: ['ens4', 'ens5'] })],
    ['br0', (session) => session.run('add-bridge', { members: ['ens4'] })],
  ])('has Flannel follow to %s, and asks while the roles differ', (device, change) => {
    const session = new FormSession(flannel, engineForm).set('flannel-interface', 'ens4');
    expect(change(session.at(role('control'), saltInterfacesForm)).notes).toEqual([
      expect.stringMatching(`^Flannel.* on ${device}, and will find none on compute nodes`),
    ]);
    expect(change(session.at(role('compute'))).notes).toEqual([]);
    expect(session.pillar('ctl01', 'kubernetes:master:network:flannel:flanneld_options:iface')).toBe(device);
  });

  it('points out a command that names the old device', () => {
    const session = open(fresh, role('compute')).set('ens3:pre_up_cmds', ['ethtool -K ens4 gro off']);
    expect(session.set('ens4:name', 'eth9').notes).toEqual([
      'linux:network:interface:ens3:pre_up_cmds:0 still names ens4. Change it by hand.',
    ]);
  });

  it.each([
    ['two entries with one name', (form) => form.run('add-nic', { name: 'eno1' }), /named eno1 already/],
    ['removing what others rest on', (form) => form.run('remove:bond0'), /bond0.10 is built on bond0/],
    ['a NIC in two bonds', (form) => form.run('add-bond', { members: ['eno1'] }), /built on eno1 already/],
    ['one NIC twice', (form) => form.run('add-bond', { members: ['ens7', 'ens7'] }), /ens7 is here twice/],
    ['one port twice', (form) => form.run('add-bridge', { members: ['ens7', 'ens7'] }), /ens7 is here twice/],
    ['a member twice', (form) => form.set('bond0:use_interfaces', ['eno1', 'eno1']), /eno1 is here twice/],
    ['a bond’s NIC as a port', (form) => form.run('add-bridge', { members: ['eno1'] }), /built on eno1/],
    ['a name that the wizard refuses', (form) => form.set('eno1:name', 'lo'), /reserved/],
    [
      'a name that YAML reads as true',
      (form) => form.run('add-nic', { name: 'on' }),
      /not read on as a text/,
    ],
    ['a VLAN’s name for a NIC', (form) => form.set('eno1:name', 'eno2.5'), /Only a VLAN/],
    ['a loopback address', (form) => form.set('bond0.10:address', '127.0.0.5'), /No host can have/],
    ['a broadcast address', (form) => form.set('bond0.10:gateway', '10.10.0.255'), /No host can have/],
    ['a bond of itself', (form) => form.set('bond0:use_interfaces', ['bond0.10']), /on itself/],
    ['balance-rr with no ARP target', (form) => form.set('bond0:mode', 'balance-rr'), /ARP target/],
    ['balance-xor with no ARP target', (form) => form.set('bond0:mode', 'balance-xor'), /ARP target/],
    ['both quotes in a command', (form) => form.set('bond0:pre_up_cmds', [`a "b" 'c'`]), /one kind of quote/],
    ['a mode by number', (form) => form.set('bond0:mode', '4'), /from the list/],
  ])('refuses %s', (_, change, message) => {
    expect(() => change(open(bonded, role('compute')))).toThrow(message);
  });
});
