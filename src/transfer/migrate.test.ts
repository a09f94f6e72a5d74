import { describe, expect, it } from 'vitest';
import { formatAddress } from '../net/address';
import { formatCidr } from '../net/subnet';
import { runToEnd } from '../project/run-to-end';
import { runsKubelet } from '../spec/cluster-node';
import { deploymentOf } from '../targets/deployment';
import { pillarAt, projectOf } from '../test-support/changing';
import { kubeadmCluster, saltCluster } from '../test-support/clusters';
import { sharedPath } from '../test-support/environment';
import { readFolder } from '../test-support/folders';
import { labModel } from '../test-support/lab-model';
import { editYaml } from '../yaml/edit';
import { fromPlain } from '../yaml/plain';
import { migrate, reportFile } from './migrate';

function migrated(files) {
  const made = runToEnd(migrate(projectOf(files)));
  return { ...made, project: projectOf(made.files), report: made.files.get(reportFile) };
}

/** What must be the same on both sides. */
function machinesOf(project) {
  const nodes = project.nodes.filter((node) => runsKubelet(node) && node.source !== 'example');
  return nodes.map((node) => {
    const spec = project.specOf(node);
    const ranges = spec.ranges.filter(({ kind }) => node.role === 'control' && /pods|services/.test(kind));
    return {
      node: [node.name, node.hostname, node.role],
      addresses: spec.addresses.map(({ value }) => formatAddress(value)).sort(),
      gateways: spec.gateways.map(({ value, route }) => [formatAddress(value), route]),
      nameservers: spec.nameservers.map(({ value }) => value),
      ranges: ranges.map(({ value }) => formatCidr(value)).sort(),
      api: node.role === 'control' && formatAddress(spec.api.address.value),
    };
  });
}

const shared = sharedPath('models');
const real = shared ? ['virtual-mcp11-k8s-calico', 'designer-calico-bonded', 'k8s-ha-contrail'] : [];

it.each([['lab', labModel], ...real.map((name) => [name, () => readFolder(`${shared}/${name}`)])])(
  '%s keeps its machines, and can be exported',
  (_, read) => {
    const { project, report } = migrated(read());
    expect(project.target.id).toBe('kubeadm');
    expect(machinesOf(project)).toEqual(machinesOf(projectOf(read())));
    expect(deploymentOf(project).has('site.yml')).toBe(true);
    expect(report).toContain('a new cluster, not an upgrade in place');
  },
);

it.skipIf(!shared)('a pod range that covers a host is still a finding', () => {
  for (const name of ['virtual-mcp11-k8s-calico', 'designer-calico-bonded'])
    expect(migrated(readFolder(`${shared}/${name}`)).findings.map(({ rule }) => rule)).toContain(
      'range-overlap',
    );
});

it.each([
  [{ engine: 'calico', layout: 'two-nic' }, 'calico'],
  [{ engine: 'flannel', layout: 'single-nic', control: 1 }, 'flannel'],
  [{ engine: 'opencontrail4', layout: 'bond-vlan' }, 'calico'],
])('a new Salt model with %o becomes one with no finding and no secret', (options, engine) => {
  const old = saltCluster(options);
  const { project, files, findings } = migrated(old);
  expect(findings).toEqual([]);
  expect(machinesOf(project)).toEqual(machinesOf(projectOf(old)));
  expect(project.specOf(project.nodes[0]).engines[0].engine.id).toBe(engine);
  const texts = [...files.values()].join('\n');
  expect(texts).not.toContain(pillarAt(projectOf(old), 'ctl01', 'kubernetes:master:admin:password'));
  expect(JSON.stringify(pillarAt(project, 'cmp01', 'linux:network:interface'))).not.toContain('vhost0');
});

describe('settings', () => {
  const folder = 'classes/cluster/demo/';
  function withSettings(byFile) {
    const files = new Map(saltCluster({ name: 'demo' }));
    for (const [file, settings] of Object.entries(byFile)) {
      const edits = Object.entries(settings).map(([keys, value]) => ({
        set: ['parameters', ...keys.split('/')],
        value: fromPlain(value),
      }));
      const path = file.startsWith('nodes/') ? file : folder + file;
      files.set(path, editYaml(files.get(path) ?? '', edits));
    }
    return files;
  }
  const flags = 'kubernetes/pool/kubelet/daemon_opts';
  const { project, files, leftBehind, findings, report } = migrated(
    withSettings({
      'kubernetes/compute.yml': {
        [`${flags}/max-pods`]: 64,
        [`${flags}/kube-reserved`]: 'cpu=1,memory=1GB',
        [`${flags}/event-qps`]: 0,
        [`${flags}/node-labels`]: 'disk=ssd',
        [`${flags}/cadvisor-port`]: 0,
        [`${flags}/feature-gates`]: 'MountPropagation=true,KubeletInUserNamespace=true',
        'docker/host/options/registry-mirrors': ['https://mirror.example.org'],
        'docker/host/options/insecure-registries': ['registry.example.org:5000'],
        'docker/host/options/log-opts/max-size': '20m',
        'docker/host/options/storage-driver': 'aufs',
        'docker/host/proxy': { enabled: true, http: 'http://admin:hunter22@proxy.example.org' },
        'linux/system/kernel/sysctl/kernel.hostname': '\\${kept} as *text*',
        'linux/system/motd`<b>': 'hello',
      },
      'kubernetes/control.yml': {
        'kubernetes/master/apiserver/daemon_opts/event-ttl': '2h',
        'kubernetes/master/apiserver/daemon_opts/authorization-mode': 'AlwaysAllow',
      },
      'nodes/_generated/cmp02.demo.local.yml': { [`${flags}/max-pods`]: 32 },
      'unused.yml': { 'apache/enabled': true },
    }),
  );
  const at = (hostname, path) => pillarAt(project, hostname, path);
  const why = (end) => [...leftBehind.values()].flat().find(({ setting }) => setting.endsWith(end))?.why;

  it('are in today’s spelling, each at the widest scope that shares it', () => {
    expect(at('cmp01', 'kubeadm:kubelet')).toMatchObject({
      maxPods: 64,
      containerLogMaxSize: '20Mi',
      featureGates: { KubeletInUserNamespace: true },
    });
    expect(at('cmp02', 'kubeadm:kubelet:maxPods')).toBe(32);
    expect(at('cmp01', 'kubeadm:node:labels')).toEqual({ disk: 'ssd' });
    expect(at('cmp01', 'kubeadm:runtime:registries')).toEqual({
      'docker.io': { mirrors: ['https://mirror.example.org'] },
      'registry.example.org:5000': { insecure: true },
    });
    expect(at('cmp01', 'kubeadm:machine:sysctl')['kernel.hostname']).toBe('${kept} as *text*');
    expect(at('ctl01', 'kubeadm:cluster:apiServer:extraArgs')).toEqual({ 'event-ttl': '2h' });
    expect(files.get(`${folder}kubernetes/nodes/cmp02.yml`)).toBe(
      'parameters:\n  kubeadm:\n    kubelet:\n      maxPods: 32\n',
    );
    expect(files.get(`${folder}infra/init.yml`)).toContain('address: ${_param:single_address}');
  });

  it('keep their faults, as findings', () => {
    expect(findings.map(({ message }) => message)).toContainEqual(expect.stringContaining('1GB'));
  });

  it('are named with the reason where they are left, and only then', () => {
    expect(why('cadvisor-port')).toMatch(/no flag cadvisor-port/);
    expect(why('feature-gates')).toMatch(/MountPropagation.*other gates are carried over/);
    expect(why('apiserver:daemon_opts:authorization-mode')).toMatch(/safe setting/);
    expect(why('storage-driver')).toMatch(/containerd/);
    expect(why('proxy:http')).toMatch(/password/);
    expect(why('apache:enabled')).toBe('No node uses this class.');
    for (const carried of [
      'max-pods',
      'fail_on_swap',
      'kubernetes_control_node01_hostname',
      'event-ttl',
      'registry-mirrors',
      'control_network_netmask',
      'kubernetes_control_node01_address',
    ])
      expect(why(carried), carried).toBeUndefined();
    expect(report).toContain('`` linux:system:motd`<b> ``');
    expect([...files.values()].join()).not.toContain('hunter22');
  });
});

it('refuses a kubeadm model, and one that lacks a class', () => {
  expect(() => migrated(kubeadmCluster())).toThrow('a kubeadm model already');
  const files = new Map(saltCluster({ name: 'demo' }));
  const file = 'classes/cluster/demo/kubernetes/compute.yml';
  files.set(file, editYaml(files.get(file), [{ append: ['classes'], value: 'cluster.demo.gone' }]));
  expect(() => migrated(files)).toThrow(/does not resolve.*cluster\.demo\.gone/);
});
