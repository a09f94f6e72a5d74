import { describe, expect, it } from 'vitest';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { saltInterfacesForm, saltRoutesForm } from './network-forms';

const routes = 'linux:network:interface:ens4:route';
const fresh = saltCluster();

describe.each([
  ['a new cluster', fresh],
  ['interfaces given by reference', labModel()],
])('routes on %s', (_, files) => {
  it('lead to the service range through each node’s own address', () => {
    const session = new FormSession(files, saltRoutesForm).run('route-services:ens4');
    for (const hostname of ['ctl02', 'cmp01']) {
      const gateway = session.pillar(hostname, '_param:single_address');
      expect(session.pillar(hostname, routes)).toEqual({
        kubernetes_services: { address: '10.254.0.0', netmask: '255.255.0.0', gateway },
      });
    }
    expect(session.pillar('cfg01', routes)).toBeUndefined();
    expect(JSON.stringify(session.view)).not.toContain('Route the service range');
  });

  it('can be changed for all, and taken from one node', () => {
    const session = new FormSession(files, saltRoutesForm).run('add-route:ens4', {
      destination: '10.9.0.0/16',
      name: 'lab',
    });
    session.set('ens4:route:lab:destination', '10.8.0.0/24').at(node('ctl01')).run('remove:ens4:route:lab');
    expect(session.pillar('ctl01', routes)).toBeUndefined();
    for (const hostname of ['ctl02', 'cmp01']) {
      expect(session.pillar(hostname, routes)).toEqual({
        lab: { address: '10.8.0.0', netmask: '255.255.255.0' },
      });
    }
    session.at(cluster).run('remove:ens4:route:lab');
    for (const hostname of ['ctl02', 'cmp01']) expect(session.pillar(hostname, routes)).toBeUndefined();
  });

  it('of one role are not offered for the whole cluster', () => {
    const session = new FormSession(files, saltRoutesForm, role('control'));
    session.run('add-route:ens4', { destination: '10.9.0.0/16', name: 'lab' });
    expect(session.field('ens4:route:lab:destination').value).toBe('10.9.0.0/16');
    expect(session.at(cluster).field('ens4:route:lab:destination')).toBeUndefined();
  });
});

it.each(['control', 'compute'])(
  'the whole cluster is offered no route on a NIC that %s nodes have bonded',
  (bonded) => {
    const { files } = new FormSession(fresh, saltInterfacesForm, role(bonded)).run('add-bond', {
      members: ['ens4', 'ens5'],
    });
    expect(new FormSession(files, saltRoutesForm).view.sections.slice(0, 2)).toMatchObject([
      { title: 'Routes on ens3' },
      { title: 'Other routes', description: expect.stringMatching(/on (ens4, bond0|bond0, ens4)\./) },
    ]);
  },
);

it('refuses a second route to one destination, however it comes about', () => {
  const session = new FormSession(fresh, saltRoutesForm)
    .run('add-route:ens4', { destination: '10.9.0.0/16', name: 'one' })
    .run('add-route:ens4', { destination: '10.8.0.0/16', name: 'two' });
  session.at(node('cmp02')).run('add-route:ens3', { destination: '10.7.0.0/16' }).at(cluster);
  expect(() => session.set('ens4:route:two:destination', '10.9.0.0/16')).toThrow('ens4 has a route to');
  expect(() => session.run('add-route:ens3', { destination: '10.9.0.0/16' })).toThrow('ens4 has a route to');
  expect(() => session.set('ens4:route:two:destination', '10.7.0.0/16')).toThrow('already, on cmp02');
  expect(() => session.set('ens4:route:two:destination', '127.0.0.0/24')).toThrow('loopback');
});

describe('the resolver', () => {
  it('is never left without a nameserver', () => {
    const session = new FormSession(fresh, saltRoutesForm).set('resolv:dns', []);
    expect(session.pillar('cmp01', 'linux:network:resolv')).toBeUndefined();
    expect(() => session.set('resolv:search', ['a.example'])).toThrow('Add a nameserver first');
  });

  it('takes no more nameservers than the C library uses', () => {
    const four = ['1.1.1.1', '1.1.1.2', '1.1.1.3', '1.1.1.4'];
    expect(() => new FormSession(fresh, saltRoutesForm).set('resolv:dns', four)).toThrow('Keep to 3');
  });
});

it('keeps a node’s own destination whole when its role’s changes', () => {
  const id = 'ens3:route:office:destination';
  const session = new FormSession(fresh, saltRoutesForm, role('compute'));
  session.run('add-route:ens3', { destination: '192.0.2.0/24', name: 'office' });
  session.at(node('cmp01')).set(id, '198.51.100.0/24');
  session.at(role('compute')).set(id, '172.28.0.0/16');
  expect(session.at(node('cmp01')).field(id).value).toBe('198.51.100.0/24');
});
