import { describe, expect, it } from 'vitest';
import { kubeadmCluster } from '../test-support/clusters';
import { demo, folder, pillar, plant, projectFor, replaced } from '../test-support/planted';
import { seededRandom, seeds } from '../test-support/seeded-random';
import { checkProject } from './check-project';

const told = (files) =>
  checkProject(projectFor(files)).map(({ severity, message }) => `${severity}: ${message}`);
const rulesOf = (files) => checkProject(projectFor(files)).map(({ severity, rule }) => `${severity} ${rule}`);

/** Mistakes that do not depend on each other, though many share an interface, a mapping or a file. */
const saltMistakes = Object.entries({
  'nic:ens4:mtu': 90000,
  'nic:ens4:mtuu': 1500,
  'nic:ens4:hwaddr': 'none',
  'nic:ens4:route:office:address': '10.60.0.0',
  'nic:ens3:gateway': '10.99.0.1',
  'nic:ens5:enabled': true,
  'nic:ens6:type': 'eth',
  'linux:network:resolv:domain': '[a, b]',
  'linux:network:host:cmp01:address': '10.20.0.99',
  'linux:network:host:nas:names': '[nas]',
  'kubernetes:master:~token': '{admin: Zq81kfLw02mB}',
  'kubernetes:master:kubelet:fail_on_swp': false,
  'kubernetes:master:kubelet:daemon_opts:max-podz': 5,
  'kubernetes:master:kubelet:daemon_opts:max-pods': 'abc',
  'kubernetes:master:kubelet:allow_privileged': '{a: b}',
  'kubernetes:master:scheduler:daemon_opts:profiling': false,
  'kubernetes:master:admin:password': 'changeme',
  'kubernetes:master:verbosity': '${_param:loudness}',
  'kubernetes:pool:network:calico:mtu': 'jumbo',
  'kubernetes:pool:network:calico:~etcd': '{}',
  'kubernetes:common:addons:heapster_influxdb:enabled': true,
  'docker:host:options:bip': '172.31.255.0/24',
  'docker:host:options:mtu': 1450,
  'docker:host:registry:hub:user': 'pull',
  'etcd:server:proxy': false,
  'haproxy:proxy:listen:web:mode': 'tcp',
  'keepalived:cluster:instance:kube_apiserver_vip:interface': 'ens9',
  '_param:motto': '${_param:slogan}',
});

const kubeadmMistakes = Object.entries({
  'nic:ens4:mtu': 90000,
  'nic:ens4:mtuu': 1500,
  'nic:ens4:hwaddr': 'none',
  'nic:ens4:route:office:address': '10.60.0.0',
  'nic:ens3:gateway': '10.99.0.1',
  'nic:ens6:type': 'bond',
  'linux:network:resolv:search': '[a..b]',
  'kubeadm:kubelet:maxPodz': 5,
  'kubeadm:kubelet:maxPods': -5,
  'kubeadm:kubelet:imageGCHighThresholdPercent': 'most',
  'kubeadm:kubelet:readOnlyPort': 10255,
  'kubeadm:kubelet:kubeReserved:memory': '1GB',
  'kubeadm:kubelet:syncFrequency': '${_param:pace}',
  'kubeadm:cluster:apiServer:extraArgs:no-such-flag': 1,
  'kubeadm:endpoint:port': 6443,
  'kubeadm:runtime:registries:example.org:username': 'pull',
  'kubeadm:charts:metrics-server:version': '3.x',
  'kubeadm:charts:metrics-server:values:adminPassword': 'opensesame',
  'kubeadm:charts:mine:enabled': true,
});

describe.each([
  ['Salt', demo, saltMistakes],
  ['kubeadm', kubeadmCluster(), kubeadmMistakes],
])('two mistakes in a %s model', (_, model, mistakes) => {
  // A message may list what the other mistake adds, such as an interface.
  const planted = (...some) =>
    checkProject(projectFor(plant(pillar(Object.fromEntries(some.sort())), model))).map(
      ({ severity, rule, path }) => `${severity} ${rule} ${path?.join(':')}`,
    );
  const alone = new Map(mistakes.map((mistake) => [mistake, planted(mistake)]));

  it('are each found alone', () => {
    expect(mistakes.filter((mistake) => alone.get(mistake).length === 0)).toEqual([]);
  });

  it.each(seeds(40))('give both their findings, seed %i', (seed) => {
    const pair = seededRandom(seed).shuffled(mistakes).slice(0, 2);
    const together = planted(...pair);
    const hidden = pair.flatMap((mistake) => alone.get(mistake)).filter((each) => !together.includes(each));
    expect(hidden, pair.join(' and ')).toEqual([]);
  });
});

describe('two mistakes', () => {
  it('of one rule in one mapping are two findings', () => {
    const both = told(plant(pillar({ 'nic:ens5:route:office:gateway': '10.20.0.1' }))).join('\n');
    expect(both).toMatch(/ens5 lacks type and enabled|ens5:type.*\n.*ens5:enabled/);
    expect(both).toMatch(/office lacks address and netmask/);
  });

  it('on the line of a secret that YAML misreads are both told', () => {
    const twice =
      'parameters:\n  _param:\n    kubernetes_admin_password: Xk29abQ7\n    kubernetes_admin_password: #Xk29';
    expect(rulesOf(plant(twice))).toEqual(
      expect.arrayContaining(['warning duplicate-key', 'warning misread-secret']),
    );
  });
});

describe('one mistake', () => {
  it('that Salt stops on is an error, though a warning names its cause', () => {
    const misspelt = replaced(demo, `${folder}kubernetes/compute.yml`, 'netmask:', 'netmsk:');
    expect(rulesOf(misspelt)).toEqual(['error cannot-render', 'warning unknown-key']);
  });

  it('is told once, though two rules see it', () => {
    expect(rulesOf(plant(pillar({ 'kubernetes:master:~token': 'none' })))).toEqual(['error wrong-type']);
  });

  const references = [...demo].flatMap(([file, text]) =>
    [...(file.startsWith(folder) && file.endsWith('.yml') ? text.matchAll(/(?<=: .*\$\{_param:)/g) : [])].map(
      ({ index }) => [file, `${text.slice(0, index)}no_${text.slice(index)}`],
    ),
  );

  it.each(seeds(20))('in a reference sets off no other rule, seed %i', (seed) => {
    const [file, text] = seededRandom(seed).pick(references);
    const others = checkProject(projectFor(new Map(demo).set(file, text))).filter(
      ({ rule }) =>
        !['missing-reference', 'registered-node-lacks-parameter', 'stale-node-file'].includes(rule),
    );
    expect(others.map(({ rule, message }) => `${rule} ${message}`)).toEqual([]);
  });
});
