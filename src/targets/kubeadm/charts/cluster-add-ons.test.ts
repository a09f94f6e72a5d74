import { describe, expect, it } from 'vitest';
import { moveNetwork } from '../../../edit/networks/move-network';
import { addNodes } from '../../../edit/nodes/add-nodes';
import { takenAddresses } from '../../../edit/nodes/allocate';
import { engines } from '../../../engines/all-engines';
import { kubeadmParts } from '../../../engines/kubeadm-parts';
import { parseAddress } from '../../../net/address';
import { changed, pillarAt, refused } from '../../../test-support/changing';
import { folder, pillar, plant, projectFor } from '../../../test-support/planted';
import { toPlain } from '../../../test-support/to-plain';
import { nodeView } from '../../../views/preview/node-view';
import { addressMap } from '../../../views/topology/address-map';
import { parseYaml } from '../../../yaml/parse';
import { kubeadmCluster } from '../../../test-support/clusters';
import { switchEngine } from '../../switch-engine';
import { kubeadmDeployment } from '../deploy/deployment';
import { clusterAddOns } from './cluster-add-ons';

const made = (options = {}) => kubeadmCluster({ name: 'demo', ...options });
const withSettings = (settings, options = {}) => projectFor(plant(pillar(settings), made(options)));
const fileOf = (project, path) => clusterAddOns(project).files.get(path)();
const valuesOf = (project, name) =>
  toPlain(parseYaml(fileOf(project, `charts/${name}/values.yaml`).text).value);
const pool = {
  'kubeadm:charts:metallb:enabled': true,
  'kubeadm:charts:metallb:addresses': '[10.20.0.200-10.20.0.250]',
};

function deployed(project) {
  const steps = kubeadmDeployment(project);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

it('has a part for each engine that says so, and for no other', () => {
  const able = engines.filter(({ targets }) => targets.includes('kubeadm'));
  expect([...kubeadmParts.keys()]).toEqual(able.map(({ id }) => id));
});

describe('an engine’s values', () => {
  it.each([
    ['vxlan', 'VXLAN', 'Disabled', 8950],
    ['ipip', 'IPIP', 'Enabled', 8980],
    ['none', 'None', 'Enabled', 9000],
  ])('give Calico with %s the range, and the interface’s MTU less the overhead', (way, mode, bgp, mtu) => {
    const settings = { 'nic:ens4:mtu': 9000, 'kubeadm:charts:calico:encapsulation': way };
    const project = withSettings(settings, { podRange: '172.20.0.0/16' });
    expect(valuesOf(project, 'calico').installation.calicoNetwork).toMatchObject({
      bgp,
      mtu,
      nodeAddressAutodetectionV4: { kubernetes: 'NodeInternalIP' },
      ipPools: [{ cidr: '172.20.0.0/16', encapsulation: mode }],
    });
  });

  it('give Cilium and Flannel the MTU with the overhead, which they take off themselves', () => {
    const cilium = withSettings({ 'kubeadm:charts:cilium:mtu': 1400 }, { engine: 'cilium' });
    expect(valuesOf(cilium, 'cilium')).toMatchObject({
      MTU: 1450,
      ipam: { operator: { clusterPoolIPv4PodCIDRList: ['10.128.0.0/16'] } },
    });
    expect(valuesOf(withSettings({ 'nic:ens4:mtu': 9000 }, { engine: 'flannel' }), 'flannel')).toEqual({
      podCidr: '10.128.0.0/16',
      flannel: { backend: 'vxlan', mtu: 9000, args: ['--ip-masq', '--kube-subnet-mgr', '--iface=ens4'] },
    });
  });

  it('take a VLAN’s MTU from the bond below it', () => {
    const project = withSettings({ 'nic:bond0:mtu': 9000 }, { layout: 'bond-vlan' });
    expect(valuesOf(project, 'calico').installation.calicoNetwork.mtu).toBe(8950);
  });

  it('tell Flannel the nodes’ addresses where their devices differ in name', () => {
    const project = withSettings({ 'nic:ens4:name': 'eno2' }, { engine: 'flannel', control: 1, compute: 1 });
    expect(valuesOf(project, 'flannel').flannel.args.at(-1)).toBe(
      '--iface-regex=^(10\\.20\\.0\\.11|10\\.20\\.0\\.21)$',
    );
  });

  it('have Calico follow kube-proxy to nftables', () => {
    const project = withSettings({ 'kubeadm:proxy:mode': 'nftables' });
    expect(valuesOf(project, 'calico').installation.calicoNetwork.linuxDataplane).toBe('Nftables');
  });

  it('have the user’s on top, nulls and empty collections too', () => {
    const values =
      '{installation: {calicoNetwork: {mtu: 1300, ipPools: []}}, whisker: null, a: [{b: null}], c: "1e3"}';
    const result = valuesOf(withSettings({ 'kubeadm:charts:calico:values': values }), 'calico');
    expect(result).toMatchObject({ whisker: null, a: [{ b: null }], c: '1e3' });
    expect(result.installation.calicoNetwork).toMatchObject({ mtu: 1300, ipPools: [], bgp: 'Disabled' });
  });

  it('lead from each line to the key that was typed', () => {
    const { text, annotations } = fileOf(withSettings({ 'nic:ens4:mtu': 9000 }), 'charts/calico/values.yaml');
    const origins = annotations.map(({ line, path }) => [text.split('\n')[line - 1].trim(), path.join(':')]);
    expect(Object.fromEntries(origins)).toMatchObject({
      'mtu: 8950': 'linux:network:interface:ens4:mtu',
      '- cidr: 10.128.0.0/16': 'kubeadm:cluster:networking:podSubnet',
    });
  });
});

describe('the releases', () => {
  it('start with the engine, whose namespace may run its pods', () => {
    const own =
      '{repository: "oci://r.example.org/c", chart: a, version: 1.0.0, namespace: metallb-system, podSecurity: restricted}';
    const project = withSettings({ 'kubeadm:charts:a': own, ...pool });
    const { releases, manifests } = clusterAddOns(project);
    expect(releases.map(({ name }) => name).join(' ')).toBe(
      'calico-crds calico kubelet-csr-approver metrics-server metallb a',
    );
    expect(manifests).toEqual(['metallb']);
    const labelled = fileOf(project, 'charts/namespaces.yaml').text.matchAll(
      /name: (\S+)\n.*\n.*enforce: (\w+)/g,
    );
    expect([...labelled].map((found) => found.slice(1).join(' '))).toEqual([
      'tigera-operator privileged',
      'metallb-system privileged',
    ]);
  });

  it('approve the certificates of the model’s nodes, and of no others', () => {
    const project = changed(projectFor(made({ control: 1, compute: 0 })), addNodes, {
      role: 'compute',
      nodes: [{ hostname: 'gpu01', addresses: { control: '10.20.0.77', deploy: '10.10.0.77' } }],
    });
    expect(valuesOf(project, 'kubelet-csr-approver')).toMatchObject({
      providerRegex: '^(ctl01|gpu01)$',
      providerIpPrefixes: ['10.20.0.11/32', '10.20.0.77/32'],
    });
  });

  it('are previewed on any node as they are exported', () => {
    const project = withSettings({
      ...pool,
      'kubeadm:manifests:x': '[{apiVersion: v1, kind: Namespace, metadata: {name: x}}]',
    });
    const exported = [...deployed(project)].filter(([path]) => /^(charts|manifests|mirror)\//.test(path));
    const { candidates } = nodeView(project, { node: 'cmp01', views: ['deploy/'] });
    expect(exported).toHaveLength(12);
    expect([...candidates]).toEqual(exported.map(([path, text]) => [`deploy/${path}`, text]));
  });

  it('are not exported without an exact version', () => {
    const project = withSettings({ 'kubeadm:charts:calico:version': 'latest' });
    expect(() => deployed(project)).toThrow('kubeadm:charts:calico:version is not valid');
  });
});

it('shows MetalLB’s pool on the address map, and keeps it from new nodes', () => {
  const project = withSettings(pool);
  expect(addressMap(project).at(-1)).toMatchObject({
    kind: 'pool',
    cidr: '10.20.0.200–250',
    capacity: 51,
    overlaps: [],
  });
  expect(takenAddresses(project).has(parseAddress('10.20.0.250'))).toBe(true);
});

it('moves MetalLB’s pool with its network', () => {
  const addresses = 'kubeadm:charts:metallb:addresses';
  const project = withSettings({ ...pool, [addresses]: '[10.20.0.200-10.20.0.250, 10.20.0.128/27]' });
  const moved = changed(project, moveNetwork, { name: 'control', subnet: '10.30.0.0/24' });
  expect(pillarAt(moved, 'ctl01', addresses)).toEqual(['10.30.0.200-10.30.0.250', '10.30.0.128/27']);
});

describe('switching the engine', () => {
  it.each([
    ['calico', 'cilium'],
    ['cilium', 'flannel'],
    ['flannel', 'calico'],
  ])('from %s gives the model that was made with %s', (from, engine) => {
    const tuned = plant(
      pillar({ [`kubeadm:charts:${from}:mtu`]: 1300 }, 'kubernetes/compute.yml'),
      made({ engine: from }),
    );
    expect(changed(projectFor(tuned), switchEngine, { engine }).model.files).toEqual(made({ engine }));
  });

  it('keeps the settings of an engine that stays, and takes a second one away', () => {
    const tuned = plant(pillar({ 'kubeadm:charts:calico:mtu': 1300 }, 'kubernetes/calico.yml'), made());
    const two = plant(pillar({ 'kubeadm:charts:cilium:enabled': true }, 'kubernetes/init.yml'), tuned);
    expect(changed(projectFor(two), switchEngine, { engine: 'calico' }).model.files).toEqual(tuned);
  });

  it('keeps what else the user has put in the engine’s class', () => {
    const files = plant(pillar({ 'kubeadm:kubelet:maxPods': 50 }, 'kubernetes/calico.yml'), made());
    const { model } = changed(projectFor(files), switchEngine, { engine: 'flannel' });
    expect(model.files.get(`${folder}kubernetes/calico.yml`)).toBe(
      'parameters:\n  kubeadm:\n    kubelet:\n      maxPods: 50\n',
    );
  });

  it('refuses an engine that has no chart', () => {
    expect(refused(projectFor(made()), switchEngine, { engine: 'opencontrail4' }).message).toBe(
      'With kubeadm, choose one of calico, cilium, flannel.',
    );
  });
});
