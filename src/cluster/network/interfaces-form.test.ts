import { describe, expect, it } from 'vitest';
import { cluster, FormSession, node, role } from '../../test-support/form-session';
import { labModel } from '../../test-support/lab-model';
import { createCluster } from '../scaffold/create-cluster';
import { interfacesForm } from './interfaces-form';
import { routesForm } from './routes-form';

const fresh = createCluster();
const bonded = createCluster({ layout: 'bond-vlan' });
const lab = labModel();
const interfaces = 'linux:network:interface';
const vipInterface = '_param:keepalived_vip_interface';
const open = (files, scope) => new FormSession(files, interfacesForm, scope);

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

describe('stacking interfaces', () => {
  it('moves a NIC’s address, routes and VIP to a new bond', () => {
    const session = new FormSession(fresh, routesForm, cluster).run('route-services:ens4');
    session
      .at(role('control'), interfacesForm)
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
    ['a node', node('cmp01'), /changes ens3 for cmp01/],
    ['a role that includes this one', role('control'), /changes ens3 for control nodes/],
  ])('refuses to leave %s with part of an interface', (_, scope, message) => {
    const session = open(lab, scope).set('ens3:mtu', '9000').at(role('compute'));
    expect(() => session.run('remove:ens3')).toThrow(message);
  });

  it.each([
    ['two entries with one name', (form) => form.run('add-nic', { name: 'eno1' }), /named eno1 already/],
    ['removing what others rest on', (form) => form.run('remove:bond0'), /bond0.10 is built on bond0/],
    ['a NIC in two bonds', (form) => form.run('add-bond', { members: ['eno1'] }), /built on eno1 already/],
    ['a bond of itself', (form) => form.set('bond0:use_interfaces', ['bond0.10']), /on itself/],
    ['balance-rr with no ARP target', (form) => form.set('bond0:mode', 'balance-rr'), /ARP target/],
    ['balance-xor with no ARP target', (form) => form.set('bond0:mode', 'balance-xor'), /ARP target/],
    ['both quotes in a command', (form) => form.set('bond0:pre_up_cmds', [`a "b" 'c'`]), /one kind of quote/],
    ['a mode by number', (form) => form.set('bond0:mode', '4'), /from the list/],
  ])('refuses %s', (_, change, message) => {
    expect(() => change(open(bonded, role('compute')))).toThrow(message);
  });
});
