import { describe, expect, it } from 'vitest';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { engineForm } from '../engine/engine-form';
import { saltRoutesForm } from '../network/network-forms';
import { clusterForm } from './cluster-form';

describe.each([
  ['a new cluster', saltCluster()],
  ['an opened model', labModel()],
])('the cluster form on %s', (_, files) => {
  const open = () => new FormSession(files, clusterForm);

  it('changes the version and the registry of the hyperkube image', () => {
    const session = open().set('version', '1.12.3').set('registry', 'mirror.example:5000/k8s');
    expect(session.pillar('cmp01', 'kubernetes:common:hyperkube:image')).toBe(
      'mirror.example:5000/k8s/hyperkube-amd64:v1.12.3',
    );
    expect(session.field('registry').value).toBe('mirror.example:5000/k8s');
    expect(Object.keys(session.changes)).toEqual(['kubernetes/init.yml']);
  });

  it('moves what lies in the service range with it', () => {
    const session = open().at(cluster, saltRoutesForm).run('route-services:ens4');
    session.at(cluster, clusterForm).set('service-range', '10.96.0.0/12');
    expect(session.pillar('ctl01', 'kubernetes:master:service_addresses')).toBe('10.96.0.0/12');
    expect(session.pillar('cfg01', 'salt:minion:cert:k8s_server:alternative_names')).toContain(
      'IP:10.96.0.1',
    );
    expect(session.pillar('cmp01', 'kubernetes:common:addons:dns:server')).toBe('10.96.0.10');
    expect(session.pillar('cmp01', 'linux:network:interface:ens4:route:kubernetes_services')).toMatchObject({
      address: '10.96.0.0',
      netmask: '255.240.0.0',
    });
  });

  it('changes the Kubernetes domain and not that of the nodes', () => {
    const session = open().set('dns-domain', 'pods.example');
    expect(session.pillar('cmp01', 'kubernetes:common:addons:dns:domain')).toBe('pods.example');
    expect(session.pillar('cmp01', '_param:cluster_domain')).toBe(
      open().pillar('cmp01', '_param:cluster_domain'),
    );
  });

  it('moves the VIP on its one line, but not onto a node', () => {
    const taken = open().pillar('ctl01', '_param:single_address');
    const free = taken.replace(/\d+$/, '250');
    expect(open().set('vip', free).changes).toEqual({
      'kubernetes/init.yml': [expect.any(String), `+kubernetes_control_address: ${free}`],
    });
    expect(() => open().set('vip', taken)).toThrow(`ctl01 has ${taken} already`);
  });

  it('keeps a secret out of its notes, and regenerates only that one', () => {
    const id = 'secret:kubernetes_admin_password';
    const session = open().set(id, 'pass${word}');
    expect(session.pillar('ctl01', 'kubernetes:master:admin:password')).toBe('pass${word}');
    expect(JSON.stringify({ ...session.field(id), value: '' })).not.toContain('word}');
    session.run('regenerate:kubernetes_admin_password');
    expect(session.field(id).value).toMatch(/^\w{20,}$/);
    expect(Object.values(session.changes).flat()).toHaveLength(2);
  });

  it('adds a network with a gateway that every node sees', () => {
    const session = open().run('add-network', { name: 'storage', subnet: '10.30.0.0/24' });
    session.set('storage:gateway', '10.30.0.1');
    for (const hostname of ['cfg01', 'cmp01']) {
      expect(session.pillar(hostname, '_param:storage_network_gateway')).toBe('10.30.0.1');
    }
  });

  it.each([
    [
      'a cluster DNS outside the service range',
      'dns-address',
      '10.1.0.10',
      /in the service range, 10.254.0.0\/16/,
    ],
    ['a gateway off its network', 'deploy:gateway', '192.0.2.1', /on the deploy network/],
    ['clearing a gateway that an interface refers to', 'deploy:gateway', '', /deploy_network_gateway/],
    ['a range with host bits', 'service-range', '10.96.0.1/12', /Type 10.96.0.0\/12/],
  ])('refuses %s', (_, id, value, message) => {
    expect(() => open().set(id, value)).toThrow(message);
  });
});

describe('the cluster form', () => {
  const files = saltCluster();
  const open = () => new FormSession(files, clusterForm);
  const session = open();

  it('offers no Reset of a parameter that the Salt master could not do without', () => {
    expect(() => open().reset('registry')).toThrow(/kubernetes_hyperkube_repo}, which is not defined/);
    expect(open().field('registry').isOverride).toBe(false);
  });

  it.each([
    ['10.20.0.0/25', ['The gateway cannot keep its place: 10.20.0.254 becomes 10.20.0.126.']],
    ['10.30.0.0/25', ['The gateway cannot keep its place: 10.20.0.254 becomes 10.30.0.126.']],
    [
      '10.20.0.128/25',
      expect.arrayContaining(['cmp01 cannot keep its place: 10.20.0.21 becomes 10.20.0.149.']),
    ],
    ['10.30.0.0/24', []],
  ])('asks about what has no place in %s', (subnet, notes) => {
    expect(open().set('control:gateway', '10.20.0.254').set('control:subnet', subnet).notes).toEqual(notes);
  });

  it('leaves the addresses alone when a network only grows', () => {
    const session = open().set('control:subnet', '10.20.1.0/24').set('control:subnet', '10.20.0.0/23');
    expect(session.pillar('cmp01', '_param:single_address')).toBe('10.20.1.21');
  });

  it('asks before the cluster DNS loses its place', () => {
    expect(open().set('dns-address', '10.254.3.10').set('service-range', '10.96.0.0/24').notes).toEqual([
      'The cluster DNS cannot keep its place: 10.254.3.10 becomes 10.96.0.10.',
    ]);
  });

  it.each(['127.0.0.0/24', '224.0.0.0/16', '0.0.0.0/16', '64.0.0.0/4', '10.10.0.0/16', '10.77.0.0/30'])(
    'refuses the range %s wherever the wizard does',
    (range) => {
      for (const [option, form, id] of [
        ['controlNetwork', clusterForm, 'control:subnet'],
        ['serviceRange', clusterForm, 'service-range'],
        ['podRange', engineForm, 'pod-range'],
      ]) {
        expect(() => saltCluster({ [option]: range })).toThrow();
        expect(() => session.at(cluster, form).set(id, range)).toThrow(
          /cannot use|overlaps|too small|needed/,
        );
      }
      expect(() =>
        session.at(cluster, clusterForm).run('add-network', { name: 'a', subnet: range }),
      ).toThrow();
    },
  );

  it('takes the Salt master for a gateway, and no other node nor the VIP', () => {
    expect(() => open().set('control:gateway', '10.20.0.21')).toThrow('cmp01 has 10.20.0.21 already');
    expect(() => open().set('control:gateway', '10.20.0.10')).toThrow('The API has 10.20.0.10 already');
    const session = open().set('deploy:gateway', '10.10.0.5');
    expect(session.pillar('cmp01', 'linux:network:interface:ens3:gateway')).toBe('10.10.0.5');
  });
});
