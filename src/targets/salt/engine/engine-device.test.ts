import { expect, test } from 'vitest';
import { addGroup } from '../../../edit/nodes/groups';
import { changed, pillarOf } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { saltInterfacesForm } from '../network/network-forms';
import { engineForm } from './engine-form';
import { setEngine } from './set-engine';

const files = saltCluster({ engine: 'opencontrail4' });
const open = (scope = role('compute')) => new FormSession(files, saltInterfacesForm, scope);

test('the vRouter keeps its device', () => {
  expect(() => open().set('vhost0:name', 'eth9')).toThrow(/cannot be renamed/);
  expect(() => open().set('vhost0:proto', 'manual')).toThrow(/cannot go without an address/);
  expect(() => open().run('remove:vhost0')).toThrow(/cannot be removed/);
  expect(() => open().run('add-bridge', { name: 'br0', members: ['vhost0'] })).toThrow(/be part of br0/);
  const vlan = open().view.sections[0].actions.find(({ id }) => id === 'add-vlan');
  expect(vlan.questions[0].input.choices.map(({ value }) => value)).toEqual(['ens3', 'ens4']);
});

test('the vRouter’s settings follow the address of its device, for that scope alone', () => {
  const session = open(node('cmp01.demo.local'))
    .set('vhost0:address', '192.0.2.70')
    .set('vhost0:netmask', '255.255.255.192');
  const vrouterOf = (hostname) => session.pillar(hostname, 'opencontrail:compute:interface');
  expect(vrouterOf('cmp01')).toMatchObject({ address: '192.0.2.70', mask: 26, gateway: '192.0.2.65' });
  expect(vrouterOf('cmp02')).toMatchObject({ address: '10.20.0.22', mask: 24, gateway: '10.20.0.1' });
  const calico = changed(session.files, setEngine, { engine: 'calico' });
  expect(JSON.stringify(pillarOf(calico, 'cmp01')._param)).not.toContain('opencontrail_compute');
});

test.each([
  ['eth9', (session) => session.set('ens4:name', 'eth9')],
  [
    'bond0',
    (session) => session.run('add-bond', { name: 'bond0', members: ['ens4', 'ens5'], mode: '802.3ad' }),
  ],
])('a group whose control address is on %s gets vhost0 there, and gets the address back', (nic, change) => {
  const grouped = changed(saltCluster(), addGroup, { name: 'gpu', nodes: ['cmp02.demo.local'] });
  const session = change(new FormSession(grouped, saltInterfacesForm, { kind: 'group', group: 'gpu' }));
  const before = session.pillar('cmp02', 'linux:network:interface');
  session.apply(setEngine, { engine: 'opencontrail4' });
  for (const [hostname, device] of [
    ['cmp01', 'ens4'],
    ['cmp02', nic],
  ]) {
    expect(session.pillar(hostname, 'linux:network:interface:vhost0:use_interfaces')).toEqual([device]);
    expect(session.pillar(hostname, 'opencontrail:compute:interface:dev')).toBe(device);
  }
  session.apply(setEngine, { engine: 'calico' });
  expect(session.pillar('cmp02', 'linux:network:interface')).toEqual(before);
});

test('all that was set on vhost0 goes to its NIC when OpenContrail does', () => {
  const session = open().set('vhost0:mtu', '9000').set('vhost0:name_servers', ['192.0.2.53']);
  session.set('vhost0:pre_up_cmds', ['/usr/lib/contrail/if-vhost0', 'true']);
  session.at(node('cmp02')).set('vhost0:mtu', '1400').apply(setEngine, { engine: 'calico' });
  const nic = { proto: 'static', name_servers: ['192.0.2.53'], pre_up_cmds: ['true'] };
  expect(session.pillar('cmp01', 'linux:network:interface:ens4')).toMatchObject({ ...nic, mtu: 9000 });
  expect(session.pillar('cmp02', 'linux:network:interface:ens4')).toMatchObject({ ...nic, mtu: 1400 });
});

test('a role that lacks the chosen NIC keeps its vRouter’s settings', () => {
  const session = open(role('control'))
    .set('ens3:name', 'eth7')
    .at(cluster, engineForm)
    .set('contrail-nic', 'eth7');
  const vrouterOf = (hostname) => session.pillar(hostname, 'opencontrail:compute:interface');
  expect(vrouterOf('ctl01')).toMatchObject({ dev: 'eth7', address: '10.10.0.11', gateway: '10.10.0.1' });
  expect(vrouterOf('cmp01')).toMatchObject({ dev: 'ens4', address: '10.20.0.21', gateway: '10.20.0.1' });
});

test.each(['ctl01', 'ctl02'])('the VIP of %s follows its own NIC to vhost0 and back', (renamed) => {
  const calico = new FormSession(saltCluster(), saltInterfacesForm, node(`${renamed}.demo.local`)).set(
    'ens4:name',
    'eth9',
  ).files;
  const hostnames = ['ctl01', 'ctl02', 'ctl03'];
  const devices = (model) => hostnames.map((each) => pillarOf(model, each)._param.keepalived_vip_interface);
  const contrail = changed(calico, setEngine, { engine: 'opencontrail3' });
  expect(devices(contrail)).toEqual(['vhost0', 'vhost0', 'vhost0']);
  expect(devices(changed(contrail, setEngine, { engine: 'calico' }))).toEqual(
    hostnames.map((each) => (each === renamed ? 'eth9' : 'ens4')),
  );
});

test('a node whose NIC was renamed under vhost0 gets the VIP on it when OpenContrail goes', () => {
  const session = open(node('ctl02.demo.local'))
    .set('ens4:name', 'eth9')
    .apply(setEngine, { engine: 'flannel' });
  expect(session.pillar('ctl02', '_param:keepalived_vip_interface')).toBe('eth9');
});

test.each([
  ['the VIP interface', saltCluster()],
  ['the vRouter’s NIC', files],
])('Reset interfaces also takes back %s, which had followed them', (_, model) => {
  const session = new FormSession(model, saltInterfacesForm, node('ctl02.demo.local'));
  expect(session.set('ens4:name', 'eth9').run('reset-interfaces').changes).toEqual({});
});
