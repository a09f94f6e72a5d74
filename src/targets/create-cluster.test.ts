import { describe, expect, test } from 'vitest';
import { checkProject } from '../checks/check-project';
import { pillarOf, projectOf } from '../test-support/changed-model';
import { saltCluster, saltEngines } from '../test-support/clusters';
import { sharedPath } from '../test-support/environment';
import { readFolder } from '../test-support/folders';
import { hasRealReclass, realInventory } from '../test-support/real-reclass';
import { toPlain } from '../test-support/to-plain';
import { toJson } from '../yaml/json';
import { parseYaml } from '../yaml/parse';
import { completeOptions, layoutNames } from './cluster-options';
import { optionProblems } from './option-problems';
import { baseLayer } from './salt/base-layer/base-layer';
import { kubeletConfiguration } from './salt/render/kubelet/kubelet-configuration';
import { renderNode } from './salt/render/render-node';
import { findSecrets } from './salt/secrets/find-secrets';

const sizes = [
  { control: 1, compute: 0 },
  { control: 3, compute: 2 },
  { control: 5, compute: 1 },
  { control: 7, compute: 1 },
];
const combinations = saltEngines.flatMap((engine, row) =>
  layoutNames.map((layout, column) => ({ engine, layout, ...sizes[(row + column) % sizes.length] })),
);
const upstreamFolder = sharedPath('models/upstream-base');

function previewsOf(files) {
  const project = projectOf(files);
  return project.nodes.map(({ name }) => {
    const { parameters, faults } = project.resolve(name);
    expect(faults).toEqual([]);
    return renderNode(parameters).map(({ path, text, errors }) => ({ path, text, errors }));
  });
}

describe.each(combinations)('$engine, $layout, $control control and $compute compute nodes', (options) => {
  const files = saltCluster(options);

  test('has no finding', () => {
    expect(checkProject(projectOf(files)).map(({ message }) => message)).toEqual([]);
  });

  test('names exactly its control nodes in every list', () => {
    const { etcd, haproxy, kubernetes, salt } = pillarOf(files, 'ctl01');
    const addresses = Array.from({ length: options.control }, (_, index) => `10.20.0.${11 + index}`);
    const lists = [
      etcd.server.members,
      kubernetes.master.etcd.members,
      haproxy.proxy.listen.k8s_secure.servers,
    ];
    if (options.engine === 'calico') lists.push(kubernetes.pool.network.calico.etcd.members);
    for (const list of lists) expect(list.map(({ host }) => host)).toEqual(addresses);
    expect(salt.minion.cert.k8s_client.alternative_names).toBe(
      ['10.20.0.10', ...addresses, '10.254.0.1'].map((address) => `IP:${address}`).join(),
    );
  });

  test.each(['bundled', ...(upstreamFolder ? ['upstream'] : [])])('is safe on the %s base', (base) => {
    const own = [...files].filter(([path]) => !baseLayer.has(path));
    const project = projectOf(
      new Map([...own, ...(base === 'bundled' ? baseLayer : readFolder(upstreamFolder))]),
    );
    const secrets = findSecrets(project).map(({ value }) => value);
    expect(secrets.length).toBeGreaterThan(8);
    for (const { name, role } of project.nodes) {
      const { parameters } = project.resolve(name);
      const text = toJson(parameters);
      expect(secrets.filter((secret) => text.includes(secret))).toEqual(role === 'control' ? secrets : []);
      const pillar = toPlain(parameters);
      if (role === 'master') {
        expect(pillar.salt.master.accept_policy).toBe('preseed');
        continue;
      }
      const [config] = kubeletConfiguration(parameters, {}, '1.34').previews;
      expect(toPlain(parseYaml(config.text).value)).toMatchObject({
        authentication: {
          anonymous: { enabled: false },
          webhook: { enabled: true },
          x509: { clientCAFile: pillar.salt.minion.cert.k8s_client.ca_file },
        },
        authorization: { mode: 'Webhook' },
        readOnlyPort: 0,
      });
      if (role === 'compute') continue;
      const flags = pillar.kubernetes.master.apiserver.daemon_opts;
      expect(flags['admission-control']).toBe('NodeRestriction');
      expect(Object.values(pillar.salt.minion.cert)).toContainEqual(
        expect.objectContaining({
          cert_file: flags['kubelet-client-certificate'],
          key_file: flags['kubelet-client-key'],
          organization_name: 'system:masters',
        }),
      );
      const [binding] = Object.values(pillar.kubernetes.control.role['cluster-admin'].binding);
      expect(Object.values(binding.subject)).toEqual([{ kind: 'User', name: 'admin' }]);
    }
  });

  test.runIf(upstreamFolder)('renders the same on the upstream base', () => {
    const own = [...files].filter(([path]) => !baseLayer.has(path));
    expect(previewsOf(new Map([...own, ...readFolder(upstreamFolder)]))).toEqual(previewsOf(files));
  });
});

test.runIf(hasRealReclass())('real reclass finds the given values on every node', () => {
  const nodes = realInventory(
    saltCluster({
      name: 'prod_eu',
      domain: 'k8s.example.org',
      layout: 'bond-vlan',
      firstNic: 'enp1s0',
      controlVlan: 300,
      controlNetwork: '172.31.0.0/16',
      deployNetwork: '192.168.4.0/22',
      podRange: '100.64.0.0/14',
      serviceRange: '10.96.0.0/20',
    }),
  );
  expect(Object.keys(nodes).sort()).toEqual(
    ['cfg01', 'cmp01', 'cmp02', 'ctl01', 'ctl02', 'ctl03'].map((host) => `${host}.k8s.example.org`),
  );
  const { linux, docker, kubernetes } = nodes['cmp02.k8s.example.org'].parameters;
  expect(linux.network.interface).toMatchObject({
    enp1s0: { master: 'bond0' },
    'bond0.10': { address: '192.168.4.22', netmask: '255.255.252.0', gateway: '192.168.4.1' },
    'bond0.300': { address: '172.31.0.22', netmask: '255.255.0.0' },
  });
  expect(linux.system.file['/etc/calico/ip-pool.yml'].contents).toContain('cidr: 100.64.0.0/14');
  expect(kubernetes.common.addons.dns.server).toBe('10.96.0.10');
  expect(kubernetes.master).toBeUndefined();
  expect(docker.host.options.bip).toBe('192.168.255.1/24');
  expect(nodes['cfg01.k8s.example.org'].parameters.kubernetes).toBeUndefined();
  expect(
    nodes['ctl03.k8s.example.org'].parameters.keepalived.cluster.instance.kube_apiserver_vip,
  ).toMatchObject({
    address: '172.31.0.10',
    interface: 'bond0.300',
    priority: 101,
  });
});

// The salt formula links classes/service/NAME to each formula that it installs, and fails on a folder.
test('the Salt master installs no formula, and the README installs one for each application', () => {
  const files = saltCluster();
  const project = projectOf(files);
  expect(pillarOf(files, 'cfg01').salt.master.environment).toEqual({ prd: { formula: {} } });
  const applications = new Set(project.nodes.flatMap(({ name }) => project.resolve(name).applications));
  const installed = files.get('README.md').match(/\w+(?=@[\da-f]{7})/g);
  expect(installed.sort()).toEqual([...applications, 'git'].sort());
});

test('a large cluster changes only the files that list nodes, and no compute pillar grows', () => {
  const [small, large] = [1, 150].map((compute) => saltCluster({ compute }));
  const differing = [...large.keys()].filter(
    (path) => small.has(path) && small.get(path) !== large.get(path),
  );
  expect(differing.map((path) => path.replace('classes/cluster/demo/', '')).sort()).toEqual([
    'infra/nodes.yml',
    'infra/secrets.yml',
    'kubernetes/compute_nodes.yml',
  ]);
  const last = pillarOf(large, 'cmp150');
  expect(last._param.single_address).toBe('10.20.0.170');
  expect(Object.keys(last._param)).toEqual(Object.keys(pillarOf(small, 'cmp01')._param));
  expect(pillarOf(large, 'ctl01').linux.network.host.cmp150.address).toBe('10.20.0.170');
});

test.each([0, 234, 235, 1000, 10_000])('the default ranges hold %i compute nodes', (compute) => {
  for (const engine of saltEngines) {
    expect(optionProblems(completeOptions({ compute, control: 7, engine }))).toEqual([]);
  }
});

test.each([
  [{ name: '../up' }, 'name', /lower-case letters/],
  [{ name: 'a.b' }, 'name', /lower-case letters/],
  [{ name: 'no' }, 'name', /another meaning/],
  [{ name: 'init' }, 'name', /another meaning/],
  ...['a..b', 'Lab.org', '10.0.0.1'].map((domain) => [{ domain }, 'domain', /lower case/]),
  ...['off', 'null', '0x1f', '1.5', '2018-11-06'].map((domain) => [{ domain }, 'domain', /YAML would not/]),
  [{ firstNic: 'On' }, 'firstNic', /ip link/],
  [{ control: 2 }, 'control', /1, 3, 5 or 7/],
  [{ compute: NaN }, 'compute', /0 to 10,000/],
  [{ secondNic: 'ens3' }, 'secondNic', /other than the first/],
  [{ layout: 'bond-vlan', controlVlan: 4095 }, 'controlVlan', /1 to 4094/],
  [{ controlNetwork: '10.20.0.5/24' }, 'controlNetwork', /10\.20\.0\.0\/24/],
  [{ controlNetwork: '127.0.0.0/24' }, 'controlNetwork', /cannot use/],
  [{ compute: 235, controlNetwork: '10.20.0.0/24' }, 'controlNetwork', /\/23/],
  [{ engine: 'flannel', podRange: '10.128.0.0/22' }, 'podRange', /\/21/],
  [{ podRange: '10.8.0.0/13' }, 'podRange', /deploy network, 10\.10\.0\.0\/24/],
])('%o is refused', (given, option, advice) => {
  const options = completeOptions({ domain: 'demo.local', ...given });
  expect(optionProblems(options)).toEqual([{ option, message: expect.stringMatching(advice) }]);
  expect(() => saltCluster(options)).toThrow(advice);
});
