import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { checkProject } from '../../checks/check-project';
import { cloneCluster } from '../../edit/clusters/clone-cluster';
import { addNodes } from '../../edit/nodes/add-nodes';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { addRack } from '../../edit/racks/rack-changes';
import { formatCidr } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { changed, projectOf } from '../../test-support/changing';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { FormSession, role } from '../../test-support/form-session';
import { exampleOf, found, pillar, plant, replaced } from '../../test-support/planted';
import { createFromTable } from '../../transfer/csv/create-from-table';
import { addressMap } from '../../views/topology/address-map';
import { deploymentOf } from '../deployment';
import { salt } from '../salt/target';
import { nodePaths } from './render/paths';
import { kubeadm } from './target';

const models = {
  ipv4: kubeadmCluster(),
  dual: kubeadmCluster({ ipFamilies: 'dual' }),
  ipv6: kubeadmCluster({ ipFamilies: 'ipv6' }),
};
const session = (families, form) => new FormSession(models[families], kubeadm.forms[form]);
const fileOf = (project, path, host = 'ctl01') =>
  deploymentOf(project).get(`nodes/${host}.demo.local${path}`);
const nicsOf = (project, host?) => parse(fileOf(project, nodePaths.netplan, host)).network.ethernets;
const messagesOf = (files) =>
  checkProject(projectOf(files)).map(({ rule, message }) => `${rule}: ${message}`);
const valuesOf = (ipFamilies, engine, chart = engine) =>
  parse(deploymentOf(projectOf(kubeadmCluster({ ipFamilies, engine }))).get(`charts/${chart}/values.yaml`));

describe('a new cluster', () => {
  it.each([
    ['dual', 'calico', 'two-nic'],
    ['dual', 'flannel', 'single-nic'],
    ['ipv6', 'cilium', 'bond-vlan'],
    ['ipv6', 'flannel', 'single-nic'],
  ])('has no finding: %s, %s, %s', (ipFamilies, engine, layout) => {
    expect(messagesOf(kubeadmCluster({ ipFamilies, engine, layout }))).toEqual([]);
  });

  it('is refused with a range of the wrong family or size, and for Salt', () => {
    expect(() => kubeadmCluster({ controlNetwork: 'fd00::/64' })).toThrow('such as 10.20.0.0/24');
    expect(() => kubeadmCluster({ ipFamilies: 'ipv6', podRange6: 'fd01::/63' })).toThrow('Type a /61');
    expect(() => kubeadmCluster({ ipFamilies: 'dual', serviceRange6: 'fd01::/64' })).toThrow('Type a /108');
    expect(() => saltCluster({ ipFamilies: 'dual' })).toThrow('only IPv4');
  });

  it('in IPv6 alone has no IPv4 address but the loopback', () => {
    const project = projectOf(models.ipv6);
    const folder = [...deploymentOf(project)].filter(([path]) => /^(nodes|charts|inventory)/.test(path));
    const addresses = folder.flatMap(([, text]) => text.match(/\d+\.\d+\.\d+\.\d+/g) ?? []);
    expect(new Set(addresses)).toEqual(new Set(['127.0.0.1']));
    expect(fileOf(project, nodePaths.haproxy)).toMatch(/bind :::8443 v4v6\n[^]*ctl02 \[fd00:20::12\]:6443/);
    expect(fileOf(project, nodePaths.kubeadm)).toMatch(/controlPlaneEndpoint: .\[fd00:20::10\]:8443/);
  });

  it('in both families gives each node both', () => {
    const project = projectOf(models.dual);
    expect(nicsOf(project).ens3).toMatchObject({
      addresses: ['10.10.0.11/24', 'fd00:10::11/64'],
      routes: [{ via: '10.10.0.1' }, { via: 'fd00:10::1' }],
      'accept-ra': false,
    });
    const [init] = parseAllDocuments(fileOf(project, nodePaths.kubeadm));
    expect(init.toJS().nodeRegistration.kubeletExtraArgs[0].value).toBe('10.20.0.11,fd00:20::11');
    expect(fileOf(project, '/etc/hosts')).toContain('fd00:20::11 ctl01.demo.local ctl01');
    expect(fileOf(project, '/etc/sysctl.d/90-kubernetes.conf')).toContain('ipv6.conf.all.forwarding = 1');
    expect(valuesOf('dual', 'calico', 'kubelet-csr-approver').providerIpPrefixes).toContain(
      'fd00:20::22/128',
    );
  });

  it('has each range in the address map', () => {
    const ranges = addressMap(projectOf(models.dual)).filter(({ cidr }) => cidr.includes(':'));
    expect(ranges.map(({ cidr, used, unit }) => [cidr, used, unit])).toEqual([
      ['fd00:20::/64', 6, 'addresses'],
      ['fd00:10::/64', 6, 'addresses'],
      ['fd00:128::/48', 5, 'blocks of /64'],
      ['fd00:254::/112', 0, 'addresses'],
    ]);
  });

  it('tells each engine of the families, and of the larger header', () => {
    expect(valuesOf('dual', 'calico').installation.calicoNetwork).toMatchObject({
      mtu: 1430,
      nodeAddressAutodetectionV6: { kubernetes: 'NodeInternalIP' },
      ipPools: [{ cidr: '10.128.0.0/16' }, { cidr: 'fd00:128::/48' }],
    });
    expect(valuesOf('ipv6', 'cilium')).toMatchObject({
      ipv4: { enabled: false },
      ipv6: { enabled: true },
      underlayProtocol: 'ipv6',
      MTU: 1500,
      ipam: { operator: { clusterPoolIPv6PodCIDRList: ['fd00:128::/48'], clusterPoolIPv6MaskSize: 64 } },
    });
    expect(valuesOf('ipv6', 'flannel')).toMatchObject({
      podCidr: '',
      podCidrv6: 'fd00:128::/48',
      flannel: {
        mtu: 1480,
        args: expect.arrayContaining([expect.stringMatching(/regex=\^\(fd00:20::11\|/)]),
      },
    });
    expect(() => session('dual', 'engine').set('calico:encapsulation', 'ipip')).toThrow('Choose one');
  });
});

describe('changes', () => {
  it('give a new node an address in each family, and know an address however it is spelt', () => {
    const form = session('dual', 'cluster').apply(addNodes, { role: 'compute', nodes: [{}] });
    expect(form.pillar('cmp03', '_param:single_address6')).toBe('fd00:20::23');
    const readdress = (address) =>
      form.apply(updateNodes, { updates: [{ node: 'cmp03', addresses: { 'control IPv6': address } }] });
    expect(() => readdress('FD00:20:0::0011')).toThrow('fd00:20::11 is taken by ctl01');
    expect(() => readdress('10.20.0.99')).toThrow('is not an IPv6 address');
    expect(() => readdress('fd00:21::5')).toThrow('outside the control IPv6 network');
    expect(readdress('FD00:20::00AB').pillar('cmp03', '_param:single_address6')).toBe('fd00:20::ab');
  });

  it('move an IPv6 network with all that is on it', () => {
    const only = session('ipv6', 'cluster').set('control:subnet', '2001:db8:5::/80');
    expect(only.pillar('ctl02', 'kubeadm:endpoint')).toMatchObject({
      address: '2001:db8:5::10',
      members: { ctl03: '2001:db8:5::13' },
    });
    expect(nicsOf(only.project).ens4.addresses).toEqual(['2001:db8:5::11/80']);
    expect(checkProject(only.project)).toEqual([]);
    const dual = session('dual', 'cluster').set('control IPv6:subnet', '2001:db8:5::/80');
    expect(nicsOf(dual.project).ens4.addresses).toEqual(['10.20.0.11/24', '2001:db8:5::11/80']);
    expect(() => dual.set('control:subnet', 'fd01::/64')).toThrow('such as 10.20.0.0/24');
  });

  it('clone a cluster onto other subnets in both families', () => {
    const clone = changed(projectOf(models.dual), cloneCluster, { name: 'two', domain: 'two.local' });
    expect(networksOf(clone).map(({ subnet }) => formatCidr(subnet))).toContain('fd00:20:0:1::/64');
    expect(checkProject(clone)).toEqual([]);
  });

  it('make an IPv4 cluster dual-stack, and change one range of a pair', () => {
    const form = session('ipv4', 'cluster').run('dual-stack');
    expect(checkProject(form.project)).toEqual([]);
    expect(nicsOf(form.project, 'cmp01').ens4.addresses).toEqual(['10.20.0.21/24', 'fd00:20::21/64']);
    form.set('cluster:networking:serviceSubnet:1', 'fd00:9::/112');
    expect(form.pillar('cmp01', 'kubeadm:cluster:networking:serviceSubnet')).toBe(
      '10.254.0.0/16,fd00:9::/112',
    );
    expect(() => form.at(form.scope, kubeadm.forms.engine).set('pod-range:1', 'fd00:20::/56')).toThrow(
      'overlaps the control IPv6 network',
    );
  });

  it('take a dual-stack cluster back to the files that it had with IPv4', () => {
    const rack = { name: 'r2', segments: { control: { subnet: '10.21.0.0/24' } }, nodes: ['cmp02'] };
    const form = session('ipv4', 'cluster').apply(addRack, rack);
    const before = form.project.model.files;
    expect(form.run('dual-stack').run('single-stack').project.model.files).toEqual(before);
  });

  it('take a cluster that began dual-stack to IPv4, and keep the nodes’ IPv6 while pods need it', () => {
    const form = session('dual', 'cluster');
    expect(() => form.run('remove-network:control IPv6')).toThrow('kubeadm:node:address6 still uses');
    form.run('single-stack').run('remove-network:deploy IPv6');
    expect(checkProject(form.project)).toEqual([]);
    for (const path of [nodePaths.netplan, nodePaths.kubeadm])
      expect(fileOf(form.project, path)).not.toContain('fd00');
  });

  it('give each rack an IPv6 subnet of its own, and routes to the others', () => {
    const rack = { name: 'r2', segments: { control: { subnet: '10.21.0.0/24' } }, nodes: ['cmp02'] };
    const { project } = session('ipv4', 'cluster').apply(addRack, rack).run('dual-stack');
    expect(nicsOf(project, 'cmp02').ens4).toMatchObject({
      addresses: ['10.21.0.21/24', 'fd00:20:0:1::21/64'],
      routes: expect.arrayContaining([{ to: 'fd00:20::/64', via: 'fd00:20:0:1::1' }]),
    });
    expect(checkProject(project)).toEqual([]);
  });

  it('keep the last digits of a rack’s own router, and of a node where the cluster has its router', () => {
    const table = `hostname,role,rack,control_address,control_gateway
m1,control,r1,10.5.1.11/24,10.5.1.1
w1,compute,r2,10.5.2.1/24,10.5.2.254`;
    const { files } = createFromTable(table, { name: 'demo' });
    const { project } = new FormSession(files, kubeadm.forms.cluster).run('dual-stack');
    expect(nicsOf(project, 'w1').ens3).toMatchObject({
      addresses: ['10.5.2.1/24', 'fd00:20:0:1::1/64'],
      routes: expect.arrayContaining([{ to: 'default', via: 'fd00:20:0:1::254' }]),
    });
    expect(checkProject(project)).toEqual([]);
  });

  it('carry both addresses to a bond', () => {
    const { project } = session('dual', 'interfaces').run('add-bond', { members: ['ens4', 'ens5'] });
    expect(parse(fileOf(project, nodePaths.netplan)).network.bonds.bond0.addresses).toHaveLength(2);
    expect(checkProject(project)).toEqual([]);
  });

  it('take a route of either family, with a link-local router, a metric and a table', () => {
    const form = session('dual', 'routes')
      .run('add-route:ens4', { destination: 'fd00:30::/48', gateway: 'fe80::1', name: 'far' })
      .set('ens4:route:far:metric', '20')
      .set('ens4:route:far:table', '7')
      .set('ens4:route:far:from', 'fd00:20::/64');
    expect(nicsOf(form.project).ens4).toMatchObject({
      routes: [{ to: 'fd00:30::/48', via: 'fe80::1', metric: 20, table: 7 }],
      'routing-policy': [{ from: 'fd00:20::/64', table: 7 }],
    });
    expect(checkProject(form.project)).toEqual([]);
    const again = (metric) => form.run('add-route:ens4', { destination: 'FD00:30::/48', table: '7', metric });
    expect(() => again('20')).toThrow('fd00:30::/48 with the metric 20 in table 7 already');
    expect(nicsOf(again('30').project).ens4.routes).toHaveLength(2);
  });

  it('refuse a netmask of the other family', () => {
    expect(() => session('ipv4', 'interfaces').set('ens4:netmask', '64')).toThrow('Type a netmask');
    expect(() => session('ipv6', 'interfaces').set('ens4:netmask', '255.0.0.0')).toThrow('Type a prefix');
  });

  it('refuse IPv6 where Salt would drop it', () => {
    const form = new FormSession(saltCluster(), salt.forms.interfaces, role('control'));
    expect(() => form.set('ens3:gateway', 'fd00::1')).toThrow('Salt takes only IPv4');
  });
});

describe('findings', () => {
  const [infra, node] = ['classes/cluster/demo/infra/init.yml', 'nodes/cmp01.demo.local.yml'];

  it.each([
    ['duplicate-address', node, 'fd00:20::21', 'FD00:20::0022'],
    ['address-off-network', node, 'fd00:20::21', 'fd00:21::21'],
    ['reserved-address', node, 'fd00:20::21', "'fd00:20::'"],
    ['malformed-address', node, 'fd00:20::21', 'fd00:20:::21'],
    ['gateway-off-network', infra, 'fd00:10::1', 'fd00:11::1'],
    ['host-bits', infra, 'fd00:20::/64', 'fd00:20::1/64'],
    ['bad-netmask', infra, ': 64', ': 255.255.255.0'],
    ['range-overlap', 'classes/cluster/demo/kubernetes/init.yml', 'fd00:128::/48', 'fd00:20::/48'],
    ['small-pod-range', 'classes/cluster/demo/kubernetes/init.yml', 'fd00:128::/48', 'fd00:128::/63'],
  ])('%s holds in IPv6, alone or second', (id, file, old, text) => {
    for (const files of [models.ipv6, models.dual])
      expect(messagesOf(replaced(files, file, old, text))).toEqual([expect.stringMatching(`^${id}: `)]);
  });

  it('mixed-families', () => {
    const told = (yaml, files = models.ipv4) => found('mixed-families', plant(yaml, files))[0]?.message;
    const ranges = (podSubnet, serviceSubnet) =>
      pillar({ 'kubeadm:cluster:networking': JSON.stringify({ podSubnet, serviceSubnet }) });
    expect(told(exampleOf('mixed-families'))).toMatch(/^Pods have IPv6 and Services IPv4/);
    expect(told(ranges('fd01::/48', 'fd02::/112'))).toMatch(/first service range is IPv6/);
    expect(told(ranges('10.1.0.0/16,fd01::/48', '10.2.0.0/16,fd02::/112'))).toMatch(
      /Set kubeadm:node:address6/,
    );
    expect(told(pillar({ 'kubeadm:endpoint:address': 'fd00:20::10' }), models.dual)).toMatch(/keepalived/);
  });
});
