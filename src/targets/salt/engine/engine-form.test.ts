import { expect, test } from 'vitest';
import { afterAction, fieldsOf, pillarOf, withFields } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { engineForm } from './engine-form';

/** Sets the fields, and checks that the form then shows them. */
function filled(files, values) {
  const after = withFields(files, engineForm, values);
  expect(fieldsOf(after, engineForm)).toMatchObject(values);
  return after;
}

const poolOf = (pillar) => pillar.linux.system.file['/etc/calico/ip-pool.yml'].contents;
const models = sharedPath('models');

test('Calico', () => {
  const files = filled(saltCluster(), {
    'pod-range': '100.64.0.0/18',
    'calico-nat': false,
    'calico-ipip': 'CrossSubnet',
    'calico-mtu': '1480',
    'calico-policy': true,
    'calico-etcd-tls': false,
    'calico-cni-image': 'registry.example.org/cni:v3.2.0',
  });
  const compute = pillarOf(files, 'cmp01');
  expect(poolOf(compute)).toContain('cidr: 100.64.0.0/18\n  natOutgoing: False\n  ipipMode: CrossSubnet\n');
  expect(compute.kubernetes.master).toBeUndefined();
  expect(compute.kubernetes.pool.network.calico).toMatchObject({
    no_default_pools: true,
    mtu: 1480,
    policy: { enabled: true },
    etcd: { ssl: { enabled: false } },
    cni_image: 'registry.example.org/cni:v3.2.0',
  });
  const { etcd, kubernetes } = pillarOf(files, 'ctl01');
  expect([etcd.server.ssl.enabled, kubernetes.master.etcd.ssl.enabled]).toEqual([false, false]);
});

test('Flannel', () => {
  const values = {
    'pod-range': '10.40.0.0/16',
    'flannel-image': 'example/flannel:v1',
    'flannel-interface': 'ens4',
  };
  const { master, common } = pillarOf(filled(saltCluster({ engine: 'flannel' }), values), 'ctl01').kubernetes;
  expect(master.network.flannel).toMatchObject({
    private_ip_range: '10.40.0.0/16',
    flanneld_options: { iface: 'ens4' },
  });
  expect(common.addons.flannel.image).toBe('example/flannel:v1');
});

test('the API address of OpenContrail 4 is set without moving the control node that it referred to', () => {
  const values = {
    'contrail-api': '10.20.0.99',
    'contrail-public-network': 'default-domain:k8s:public:pool',
  };
  const { kubernetes, etcd } = pillarOf(filled(saltCluster({ engine: 'opencontrail4' }), values), 'ctl01');
  expect(kubernetes.master.network.opencontrail).toMatchObject({
    config: { api: { host: '10.20.0.99' } },
    collector: { members: [{ host: '10.20.0.99' }] },
    public_pool: "{'domain': 'default-domain', 'project': 'k8s', 'network': 'public', 'name': 'pool'}",
  });
  expect(etcd.server.members[0].host).toBe('10.20.0.11');
});

test('vhost0 moves to another NIC and back, with the address, the gateway and the VIP', () => {
  const files = saltCluster({ engine: 'opencontrail3' });
  const moved = filled(files, { 'contrail-nic': 'ens3' });
  const { linux, opencontrail, keepalived } = pillarOf(moved, 'ctl01');
  expect(linux.network.interface).toMatchObject({
    ens3: { proto: 'manual' },
    ens4: { proto: 'static', address: '10.20.0.11' },
    vhost0: { address: '10.10.0.11', gateway: '10.10.0.1', use_interfaces: ['ens3'] },
  });
  expect(opencontrail.compute.interface).toMatchObject({
    dev: 'ens3',
    address: '10.10.0.11',
    gateway: '10.10.0.1',
  });
  expect(keepalived.cluster.instance.kube_apiserver_vip.interface).toBe('ens4');
  expect(filled(moved, { 'contrail-nic': 'ens4' })).toEqual(files);
});

test.runIf(models)('Calico 2 in the flat layout', () => {
  const values = {
    'pod-range': '10.64.0.0/16',
    'calico-ipip': 'Always',
    'calico-mtu': '1440',
    'calico-cni-image': 'a/cni:v1',
  };
  const { etcd, kubernetes } = pillarOf(
    filled(readFolder(`${models}/virtual-mcp11-k8s-calico`), values),
    'ctl01',
  );
  expect(JSON.parse(etcd.server.setup.calico.value)).toEqual({
    masquerade: true,
    cidr: '10.64.0.0/16',
    ipip: 'tunl0',
    ipip_mode: 'always',
  });
  expect(kubernetes.pool.network).toMatchObject({ mtu: 1440, cni: { image: 'a/cni:v1' } });
});

test.runIf(models)('OpenContrail in the flat layout', () => {
  const values = {
    'contrail-api': '172.16.10.250',
    'contrail-public-range': '198.51.100.0/24',
    'contrail-dns': '9.9.9.9',
  };
  const { kubernetes, opencontrail } = pillarOf(
    filled(readFolder(`${models}/k8s-ha-contrail`), values),
    'ctl01',
  );
  expect(kubernetes.pool.network.config.api.host).toBe('172.16.10.250');
  expect(kubernetes.master.network.public_ip_range).toBe('198.51.100.0/24');
  expect(opencontrail.compute.interface.dns).toBe('9.9.9.9');
});

test.runIf(models)('on Calico 3 the etcd key gives way to a pool that takes effect', () => {
  const files = filled(readFolder(`${models}/designer-calico-bonded`), {
    'calico-image': 'calico/node:v3.1.3',
  });
  expect(fieldsOf(files, engineForm)).not.toHaveProperty('calico-nat');
  const applied = afterAction(files, engineForm, 'calico-apply-pool');
  expect(poolOf(pillarOf(applied, 'cmp01'))).toContain('cidr: 192.168.0.0/16\n  natOutgoing: True');
  expect(pillarOf(applied, 'cmp01').kubernetes.pool.network.calico.no_default_pools).toBe(true);
  expect(pillarOf(applied, 'ctl01').etcd.server.setup).toBeUndefined();
});
