import { describe, expect, it } from 'vitest';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { kubeletForm } from '../kubelet/kubelet-form';
import { dockerForm } from './docker-form';

const lab = labModel();

describe('the Docker form', () => {
  it('changes the parameter that names the package', () => {
    const session = new FormSession(saltCluster(), dockerForm).set('package', 'docker-ce=18.06*');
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
    const session = new FormSession(saltCluster(), dockerForm, node('cmp01')).set('options', []);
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
    ['data-root', '{a}', '{a}'],
    ['group', '1', '1'],
    ['group', 'true', 'true'],
    ['dns-opts', '[no, 1.10, 010, null]', ['no', '1.10', '010', 'null']],
  ])('keeps %s: %s as it was typed', (key, value, expected) => {
    const session = new FormSession(lab, dockerForm).set('options', [{ key, value }]);
    expect(session.pillar('ctl01', `docker:host:options:${key}`)).toEqual(expected);
  });

  it.each([
    ['registry-mirrors', 'options:registry-mirrors', (name) => `https://${name}.example`],
    ['insecure-registries', 'insecure_registries', (name) => `${name}.example`],
  ])('adds to each role’s own %s', (id, key, item) => {
    const session = new FormSession(saltCluster(), dockerForm);
    for (const name of ['control', 'compute']) session.at(role(name)).set(id, [item(name)]);
    session.at(cluster).set(id, [...session.field(id).value, item('all')]);
    expect(session.pillar('ctl01', `docker:host:${key}`)).toEqual(['all', 'control'].map(item));
    expect(session.pillar('cmp01', `docker:host:${key}`)).toEqual(['all', 'compute'].map(item));
  });

  it('resets a role’s own log options', () => {
    const session = new FormSession(saltCluster(), dockerForm, role('compute'));
    session.set('log-opts', [...session.field('log-opts').value, { key: 'tag', value: 'a' }]);
    expect(session.field('log-opts').isOverride).toBe(true);
    expect(session.reset('log-opts').changes).toEqual({});
  });

  it('shows the cluster’s package where a role has its own', () => {
    const session = new FormSession(saltCluster(), dockerForm, role('compute')).set('package', 'docker-ce');
    expect(session.at(cluster).set('package', 'docker.io=18').field('package').value).toBe('docker.io=18');
  });

  it('gives each node the log options that its own driver takes', () => {
    const session = new FormSession(saltCluster(), dockerForm);
    const optionsOn = (hostname) => session.pillar(hostname, 'docker:host:options:log-opts');
    const labels = 'io.kubernetes.pod.name';
    session.at(node('cmp01')).set('log-driver', 'local');
    session.at(node('cmp02')).set('log-opts', [
      { key: 'max-file', value: '3' },
      { key: 'tag', value: 'a' },
    ]);
    session.at(cluster).set('log-driver', 'journald');
    expect(['ctl01', 'cmp01', 'cmp02'].map(optionsOn)).toEqual([
      { labels },
      { 'max-size': '50m' },
      { tag: 'a' },
    ]);
    expect(session.notes).toContainEqual(expect.stringContaining('max-file is gone'));
    session.reset('log-driver');
    expect(optionsOn('ctl01')).toEqual({ labels, 'max-size': '50m' });
  });

  it.each([cluster, role('control'), node('ctl01')])(
    'and the kubelet agree on the cgroup driver, for %j',
    (scope) => {
      const session = new FormSession(saltCluster(), dockerForm, scope);
      const { value: options } = session.field('options');
      const drivers = () =>
        ['docker:host:options:exec-opts', 'kubernetes:master:kubelet:daemon_opts:cgroup-driver'].map((path) =>
          session.pillar('ctl01', path),
        );
      const systemd = [['native.cgroupdriver=systemd'], 'systemd'];
      session.set('options', [...options, { key: 'exec-opts', value: '["native.cgroupdriver=systemd"]' }]);
      expect(drivers()).toEqual(systemd);
      expect(session.set('options', options).changes).toEqual({});
      session.at(scope, kubeletForm).set('flags', [{ key: 'cgroup-driver', value: 'systemd' }]);
      expect(drivers()).toEqual(systemd);
      expect(session.set('flags', []).changes).toEqual({});
    },
  );

  it.each([
    ['a number', 'options', [{ key: 'mtu', value: '1450' }], /drops a number/],
    ['the start of a number', 'options', [{ key: 'mtu', value: '1' }], /drops a number/],
    ['a key without a value', 'options', [{ key: 'features', value: '{a}' }], /one plain value/],
    [
      'an option that the log driver lacks',
      'log-opts',
      [{ key: 'gelf-address', value: 'x' }],
      /json-file has no/,
    ],
    ['a misspelt option', 'options', [{ key: 'live_restore', value: 'true' }], /did you mean live-restore/],
    ['a mirror with a path', 'registry-mirrors', ['https://a.example/v2'], /no path/],
    ['a mirror twice', 'registry-mirrors', ['https://a.example', 'https://a.example'], /twice/],
    ['a quote', 'options', [{ key: 'data-root', value: 'a"b' }], /does not escape/],
    ['a quote in a log option', 'log-opts', [{ key: 'tag', value: 'a"b' }], /does not escape/],
    ['text for a list', 'options', [{ key: 'dns', value: '10.0.0.2' }], /as a list/],
    ['a key that has its own field', 'options', [{ key: 'bip', value: 'x' }], /field of its own/],
    ['a network address for bip', 'bip', '172.31.0.0/24', /Type 172.31.0.1\/24/],
  ])('refuses %s', (_, id, value, message) => {
    expect(() => new FormSession(lab, dockerForm).set(id, value)).toThrow(message);
  });
});
