import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkProject } from '../../../checks/check-project';
import { projectOf } from '../../../test-support/changed-model';
import { kubeadmCluster } from '../../../test-support/clusters';
import { FormSession, role } from '../../../test-support/form-session';
import { exampleOf, found, pillar, plant } from '../../../test-support/planted';
import { deploymentOf } from '../../deployment';
import { nodePaths } from '../render/paths';
import { firewallForm } from './firewall-form';
import { runtimeForm } from './runtime-form';

const model = kubeadmCluster();
const settings = 'kubernetes/init.yml';
const open = () => new FormSession(model, firewallForm);
const proxied = () => open().set('firewall:proxy:url', 'http://proxy.example.org:3128');
const fileOf = ({ project }, path, node = 'cmp01') =>
  deploymentOf(project).get(`nodes/${node}.demo.local${path}`);
const directOf = (session) => /^NO_PROXY="(.*)"/m.exec(fileOf(session, nodePaths.proxy))[1].split(',');
const listOf = (files, name) => deploymentOf(projectOf(files)).get(`mirror/${name}.txt`).trim().split('\n');

describe('a proxy', () => {
  it('is passed by for a mirror’s IPv6 address, as Go and as Python spell it', () => {
    const session = proxied().set('firewall:mirrors:kubernetes', 'http://[fd00:99::1]:8080/k8s');
    expect(directOf(session).slice(-2)).toEqual(['fd00:99::1', '[fd00:99::1]']);
  });

  it('is passed by for the model’s ranges and names, the mirrors and the user’s own', () => {
    const session = proxied()
      .set('firewall:proxy:direct', ['corp.example'])
      .set('firewall:mirrors:images', 'https://images.example.org:5000');
    expect(directOf(session)).toEqual([
      ...['localhost', '127.0.0.1', '::1', '10.20.0.0/24', '10.10.0.0/24', '.demo.local'],
      ...['10.128.0.0/16', '10.254.0.0/16', '.svc', '.cluster.local', '10.20.0.10'],
      ...['images.example.org', 'corp.example'],
    ]);
    expect(directOf(session.set('firewall:proxy:forMirrors', true))).not.toContain('images.example.org');
    expect(checkProject(session.project)).toEqual([]);
  });

  it('reaches the runtime, the kubelet and apt', () => {
    const session = proxied().set('firewall:mirrors:docker', 'https://apt.example.org/docker');
    for (const unit of ['containerd', 'kubelet'])
      expect(fileOf(session, `/etc/systemd/system/${unit}.service.d/proxy.conf`)).toContain(nodePaths.proxy);
    expect(fileOf(session, nodePaths.apt)).toContain(
      'Acquire::https::Proxy "http://proxy.example.org:3128";\nAcquire::https::Proxy::apt.example.org "DIRECT";',
    );
  });

  it('takes its password only from a variable', () => {
    const url = 'http://me:secret@proxy.example.org:3128';
    expect(() => open().set('firewall:proxy:url', url)).toThrow('no password');
    const planted = plant(pillar({ 'kubeadm:firewall:proxy:url': url }, settings), model);
    expect(() => deploymentOf(projectOf(planted))).toThrow(/^(?![^]*secret@)[^]*no password/);
    const session = proxied().set('firewall:proxy:username', 'me');
    expect(found('incomplete-login', session.files)).toHaveLength(1);
    session.set('firewall:proxy:passwordVariable', 'proxy_password');
    expect(parse(deploymentOf(session.project).get('inventory.yml')).all.children.compute.vars).toMatchObject(
      {
        node_proxy_login: {
          url: 'http://proxy.example.org:3128',
          username: 'me',
          variable: 'proxy_password',
        },
      },
    );
  });
});

describe('mirrors', () => {
  it('stand in for every registry, also one that has settings of its own', () => {
    const session = open().set('firewall:mirrors:images', 'https://harbor.example.org/k8s/');
    session.at(session.scope, runtimeForm).run('add-registry', { host: 'quay.io' });
    for (const host of ['_default', 'quay.io'])
      expect(fileOf(session, `/etc/containerd/certs.d/${host}/hosts.toml`)).toContain(
        '[host."https://harbor.example.org/v2/k8s"]\ncapabilities = ["pull", "resolve"]\noverride_path = true',
      );
    expect(() => session.set('runtime:name', 'docker')).toThrow('needs containerd');
  });

  it('stand in for charts and packages, while the lists keep the public names', () => {
    const line = 'deb https://apt.example.org/ubuntu noble main';
    const session = open()
      .set('firewall:mirrors:charts', 'oci://harbor.example.org/charts')
      .set('firewall:mirrors:system', [line]);
    const { cluster_charts } = parse(deploymentOf(session.project).get('inventory.yml')).all.vars;
    expect(new Set(cluster_charts.map(({ repository }) => repository))).toEqual(
      new Set(['oci://harbor.example.org/charts']),
    );
    expect(listOf(session.files, 'charts')).toEqual(listOf(model, 'charts'));
    expect(fileOf(session, '/etc/apt/cluster-model.list.d/system.list')).toBe(`${line}\n`);
  });

  it('plain-http-mirror', () => {
    expect(found('plain-http-mirror', plant(exampleOf('plain-http-mirror'), model))).toHaveLength(1);
  });
});

describe('the lists of what to mirror', () => {
  it('hold the pause image that the runtime is told of', () => {
    const [, pause] = /sandbox_image = "(.*)"/.exec(fileOf(open(), nodePaths.containerd));
    expect(listOf(model, 'images')).toContain(pause);
  });

  it('hold what only some nodes install', () => {
    const own = { 'kubeadm:runtime:name': 'docker', 'kubeadm:machine:packages': '[nfs-common]' };
    const files = plant(pillar(own, 'nodes/cmp02.demo.local.yml'), model);
    expect(listOf(model, 'packages').join()).not.toMatch(/docker-ce|nfs/);
    expect(listOf(files, 'packages').join()).toMatch(
      /kubeadm=1\.\d+\.\d+-\*.*docker-ce=5.*keepalived,nfs-common/,
    );
    expect(listOf(files, 'downloads').map((url) => /(helm|cri-dockerd)-.*(amd64|arm64)/.test(url))).toEqual(
      Array(4).fill(true),
    );
  });

  it('hold a manifest’s images, and say so where a chart’s are not known', () => {
    const pod =
      '[{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{image: a/b:1}]}}]';
    const own = { 'kubeadm:charts:metrics-server:version': '3.12.0', 'kubeadm:manifests:pod': pod };
    const images = listOf(plant(pillar(own), model), 'images');
    expect(images).toContain('a/b:1');
    expect(images.filter((line) => line.includes('metrics-server'))).toEqual([
      expect.stringMatching(/^# .*helm template metrics-server-3\.12\.0/),
    ]);
  });
});

it('gives every node the private CA', () => {
  const ca = '-----BEGIN CERTIFICATE-----\nTUlJQg==\n-----END CERTIFICATE-----';
  expect(fileOf(open().set('firewall:ca', ca), nodePaths.authority)).toBe(`${ca}\n`);
});

it('exports no secret in a chart’s values, unless a comment says that it is none', () => {
  const withValue = (text) =>
    projectOf(plant(pillar({ 'kubeadm:charts:metrics-server:values:adminPassword': text }), model));
  expect(() => deploymentOf(withValue('opensesame'))).toThrow(
    /planted\.yml:6: .*adminPassword holds a secret/,
  );
  expect(deploymentOf(withValue('prompt # cluster-model: ignore secret-in-add-on')).size).toBeGreaterThan(0);
});

describe('further keys of the runtime', () => {
  const pairs = (entries) => Object.entries(entries).map(([key, value]) => ({ key, value }));

  it('go to config.toml in their types, and a role adds to the cluster’s', () => {
    const session = new FormSession(model, runtimeForm)
      .set('runtime:containerd', pairs({ 'plugins."io.containerd.gc.v1.scheduler".pause_threshold': '0.05' }))
      .set('runtime:cri', pairs({ max_concurrent_downloads: '5' }));
    const own = pairs({
      max_concurrent_downloads: '5',
      'containerd.runtimes.nvidia.runtime_type': 'io.runc.v2',
    });
    session.at(role('compute')).set('runtime:cri', own);
    expect(session.field('runtime:cri').value).toEqual(own);
    expect(session.field('runtime:containerd').value).toHaveLength(1);
    expect(fileOf(session, nodePaths.containerd)).toMatch(
      /downloads = 5\n[^]*nvidia\]\n[^]*threshold = 0\.05/,
    );
    expect(fileOf(session, nodePaths.containerd, 'ctl01')).not.toContain('nvidia');
    expect(() => session.set('runtime:containerd', pairs({ oom_score: 'low' }))).toThrow('a whole number');
  });

  it('go to daemon.json, where quotes keep a number text', () => {
    const own = pairs({ 'log-opts.max-file': '"3"', 'live-restore': 'true', dns: '["10.0.0.2"]' });
    const session = new FormSession(model, runtimeForm)
      .set('runtime:name', 'docker')
      .set('runtime:docker', own);
    expect(JSON.parse(fileOf(session, nodePaths.docker))).toMatchObject({
      'log-opts': { 'max-size': '10m', 'max-file': '3' },
      'live-restore': true,
      dns: ['10.0.0.2'],
    });
    expect(session.field('runtime:docker').value).toEqual(own);
    expect(session.set('runtime:docker', []).set('runtime:name', 'containerd').files).toEqual(model);
  });
});
