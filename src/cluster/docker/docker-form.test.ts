import { describe, expect, it } from 'vitest';
import { FormSession, node } from '../../test-support/form-session';
import { labModel } from '../../test-support/lab-model';
import { createCluster } from '../scaffold/create-cluster';
import { dockerForm } from './docker-form';

const lab = labModel();

describe('the Docker form', () => {
  it('changes the parameter that names the package', () => {
    const session = new FormSession(createCluster(), dockerForm).set('package', 'docker-ce=18.06*');
    expect(session.changes).toEqual({
      'kubernetes/init.yml': [
        '-kubernetes_docker_package: docker.io',
        '+kubernetes_docker_package: docker-ce=18.06*',
      ],
    });
  });

  it('writes other options with the types that daemon.json needs', () => {
    const options = [
      { key: 'live-restore', value: 'true' },
      { key: 'data-root', value: '/srv/docker' },
      { key: 'dns', value: '["10.0.0.2"]' },
    ];
    const session = new FormSession(lab, dockerForm).set('options', options);
    expect(session.field('options').value).toEqual(options);
    expect(session.pillar('ctl01', 'docker:host:options')).toMatchObject({
      'live-restore': true,
      'data-root': '/srv/docker',
      dns: ['10.0.0.2'],
    });
  });

  it('brings back an inherited option that a node did without', () => {
    const session = new FormSession(createCluster(), dockerForm, node('cmp01')).set('options', []);
    expect(session.pillar('cmp01', 'docker:host:options')).not.toHaveProperty('iptables');
    expect(session.field('options').isOverride).toBe(true);
    expect(session.reset('options').changes).toEqual({});
  });

  it('adds insecure registries where the formula will read them', () => {
    const file = 'classes/service/docker/host.yml';
    const files = new Map(lab).set(file, `${lab.get(file)}        insecure-registries: [a.example]\n`);
    const session = new FormSession(files, dockerForm).set('insecure-registries', [
      'a.example',
      'b.example:5000',
    ]);
    expect(session.pillar('cmp01', 'docker:host:options:insecure-registries')).toEqual([
      'a.example',
      'b.example:5000',
    ]);
  });

  it.each([
    ['a number', 'options', [{ key: 'mtu', value: '1450' }], /drops a number/],
    ['a quote', 'options', [{ key: 'data-root', value: 'a"b' }], /does not escape/],
    ['a quote in a log option', 'log-opts', [{ key: 'tag', value: 'a"b' }], /does not escape/],
    ['text for a list', 'options', [{ key: 'dns', value: '10.0.0.2' }], /as a list/],
    ['a key that has its own field', 'options', [{ key: 'bip', value: 'x' }], /field of its own/],
    ['a network address for bip', 'bip', '172.31.0.0/24', /Type 172.31.0.1\/24/],
  ])('refuses %s', (_, id, value, message) => {
    expect(() => new FormSession(lab, dockerForm).set(id, value)).toThrow(message);
  });
});
