import { expect, it } from 'vitest';
import { saltCluster } from '../../test-support/clusters';
import { found, mending, pillar, plant, report, withoutNodeFiles } from '../../test-support/planted';

it('malformed-address', () => {
  expect(report('malformed-address', pillar({ '_param:calico_private_netmask': 40 }))).toContain(
    'calico_private_netmask is 40, which is not a prefix length from 0 to 32, so Calico gets no pod range.',
  );
  expect(found('malformed-address')).toEqual([
    {
      severity: 'error',
      message: '10.10.0.300 is not an IPv4 address, so the node cannot use it as its gateway.',
      at: ['planted.yml', 'gateway: 10.10.0.300'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'malformed-address',
      pillar({ '_param:kubernetes_service_addresses': '10.254.0.0' }, 'kubernetes/init.yml'),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        '10.254.0.0 is not a range such as 10.0.0.0/24, so the node cannot use it as its service_addresses.',
      at: ['kubernetes/init.yml', 'kubernetes_service_addresses: 10.254.0.0'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('malformed-address', pillar({ 'linux:network:resolv:dns': '["fd00::53"]' }))).toEqual([]);
});

it('duplicate-address', () => {
  expect(report('duplicate-address', pillar({ 'nic:ens5:address': '${_param:single_address}' }))).toMatch(
    /^warning: .* of ctl01.*\n.*planted.yml.*\n {2}on ctl01 ctl02 ctl03$/,
  );
  expect(found('duplicate-address')).toEqual([
    {
      severity: 'error',
      message: '10.20.0.11 is the address of ctl01 and cmp01, so traffic to it may reach the wrong one.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'single_address: 10.20.0.11'],
      on: 'cmp01 ctl01',
      fix: mending('Give cmp01 the next free address, 10.20.0.14'),
    },
  ]);
  expect(
    found(
      'duplicate-address',
      withoutNodeFiles(
        plant(
          pillar(
            { '_param:kubernetes_compute_node01_address': '10.20.0.10' },
            'kubernetes/compute_nodes.yml',
          ),
        ),
      ),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        '10.20.0.10 is the address of the VIP of ctl01 and cmp01, so traffic to it may reach the wrong one.',
      at: ['kubernetes/compute_nodes.yml', 'kubernetes_compute_node01_address: 10.20.0.10'],
      on: 'cmp01 ctl01 ctl02 ctl03',
      fix: mending('Give cmp01 the next free address, 10.20.0.14'),
    },
  ]);
  expect(
    found(
      'duplicate-address',
      pillar({ '_param:single_address': '10.20.0.99' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toEqual([]);
});

it('reserved-address', () => {
  expect(found('reserved-address')).toEqual([
    {
      severity: 'error',
      message:
        'Docker’s bip 172.31.255.0/24 is the network address of 172.31.255.0/24, so Docker does not start.',
      at: ['planted.yml', 'bip: 172.31.255.0/24'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to 172.31.255.1/24'),
    },
  ]);
  expect(
    found(
      'reserved-address',
      pillar({ '_param:deploy_address': '10.10.0.255' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toEqual([
    {
      severity: 'error',
      message: '10.10.0.255 is the broadcast address of 10.10.0.0/24, so cmp01 cannot be reached on it.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'deploy_address: 10.10.0.255'],
      on: 'cmp01',
      fix: mending('Give cmp01 the next free address, 10.10.0.2'),
    },
  ]);
  expect(
    found(
      'reserved-address',
      pillar({ 'nic:ens5': '{ enabled: true, type: eth, address: 10.30.0.255, netmask: 255.255.0.0 }' }),
    ),
  ).toEqual([]);
});

it('host-bits', () => {
  expect(found('host-bits')).toEqual([
    {
      severity: 'error',
      message: 'The pod range 10.128.1.0/16 has host bits set, so it is refused or taken as 10.128.0.0/16.',
      at: ['planted.yml', 'calico_private_network: 10.128.1.0'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to 10.128.0.0'),
    },
  ]);
  expect(
    found('host-bits', pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.1, netmask: 255.255.0.0 }' })),
  ).toEqual([
    {
      severity: 'error',
      message: 'The route to 10.40.0.1/16 has host bits set, so it is refused or taken as 10.40.0.0/16.',
      at: ['planted.yml', 'lab: { address: 10.40.0.1, netmask: 255.255.0.0 }'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to 10.40.0.0'),
    },
  ]);
  expect(
    found(
      'host-bits',
      pillar({ '_param:calico_private_network': '10.128.1.0', '_param:calico_private_netmask': 24 }),
    ),
  ).toEqual([]);
});

it('gateway-off-network', () => {
  expect(found('gateway-off-network')).toEqual([
    {
      severity: 'error',
      message:
        'The gateway 10.11.0.1 is outside 10.10.0.0/24, the network of ens3, so the interface fails to come up.',
      at: ['planted.yml', 'deploy_network_gateway: 10.11.0.1'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'gateway-off-network',
      pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.0, netmask: 255.255.0.0, gateway: 10.10.0.1 }' }),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        'The gateway 10.10.0.1 is outside 10.20.0.0/24, the network of ens4, so the route lab is refused.',
      at: ['planted.yml', 'lab: { address: 10.40.0.0, netmask: 255.255.0.0, gateway: 10.10.0.1 }'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'gateway-off-network',
      pillar({ '_param:deploy_address': '10.11.0.21' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        'The gateway 10.10.0.1 is outside 10.11.0.0/24, the network of ens3 (10.11.0.21), so the interface fails to come up.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'deploy_address: 10.11.0.21'],
      on: 'cmp01',
    },
  ]);
  expect(found('gateway-off-network', pillar({ '_param:deploy_network_gateway': '10.10.0.254' }))).toEqual(
    [],
  );
});

it('vip-off-network', () => {
  expect(
    found(
      'vip-off-network',
      pillar({
        '_param:keepalived_vip_interface': 'ens5',
        'nic:ens5': '{ enabled: true, type: eth, proto: manual }',
      }),
    ),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'The VIP 10.20.0.10 is outside the network of its interface ens5, so the other nodes cannot reach it; did you mean ens4?',
      at: ['planted.yml', 'keepalived_vip_interface: ens5'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ens4'),
    },
  ]);
  expect(found('vip-off-network')).toEqual([
    {
      severity: 'warning',
      message:
        'The VIP 10.21.0.10 is outside 10.20.0.0/24, the network of its interface ens4, so the other nodes cannot reach it.',
      at: ['planted.yml', 'kubernetes_control_address: 10.21.0.10'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('vip-off-network', pillar({ '_param:keepalived_vip_interface': 'ens3' }))).toEqual([
    {
      severity: 'warning',
      message:
        'The VIP 10.20.0.10 is outside 10.10.0.0/24, the network of its interface ens3, so the other nodes cannot reach it; did you mean ens4?',
      at: ['planted.yml', 'keepalived_vip_interface: ens3'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ens4'),
    },
  ]);
  expect(found('vip-off-network', pillar({ '_param:kubernetes_control_address': '10.20.0.200' }))).toEqual(
    [],
  );
});

it('address-off-network', () => {
  expect(found('address-off-network')).toEqual([
    {
      severity: 'warning',
      message:
        '10.21.0.21 is outside the control network 10.20.0.0/24, so cmp01 cannot reach the other nodes on it.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'single_address: 10.21.0.21'],
      on: 'cmp01',
    },
  ]);
  expect(
    found(
      'address-off-network',
      pillar({ '_param:single_address': '10.20.0.99' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toEqual([]);
});

it('calls the one network of a single NIC the control network', () => {
  const services = pillar({ '_param:kubernetes_service_addresses': '10.20.0.0/16' });
  const files = plant(services, saltCluster({ layout: 'single-nic' }));
  expect(report('range-overlap', files)).toContain('overlaps the control network 10.20.0.0/24');
});

it('range-overlap', () => {
  expect(
    found(
      'range-overlap',
      plant(
        pillar({ 'kubernetes:master:network:opencontrail:public_ip_range': '10.20.0.128/26' }),
        saltCluster({ name: 'demo', engine: 'opencontrail3' }),
      ),
    ),
  ).toEqual([
    {
      severity: 'warning',
      message:
        'The public range 10.20.0.128/26 overlaps the control network 10.20.0.0/24, so services may get public addresses that are in use there.',
      at: ['planted.yml', 'public_ip_range: 10.20.0.128/26'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('range-overlap')).toEqual([
    {
      severity: 'warning',
      message:
        'The pod range 10.254.0.0/16 overlaps the service range 10.254.0.0/16, so pods may get addresses that are in use there.',
      at: ['planted.yml', 'calico_private_network: 10.254.0.0'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('range-overlap', pillar({ 'docker:host:options:bip': '10.20.0.129/25' }))).toEqual([
    {
      severity: 'warning',
      message:
        'The Docker bridge 10.20.0.129/25 overlaps the control network 10.20.0.0/24, so the node sends traffic for those addresses to docker0.',
      at: ['planted.yml', 'bip: 10.20.0.129/25'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('range-overlap', pillar({ '_param:calico_private_network': '10.253.0.0' }))).toEqual([]);
});

it('outside-service-range', () => {
  expect(found('outside-service-range')).toEqual([
    {
      severity: 'error',
      message:
        'Cluster DNS 10.96.0.10 is outside the service range 10.254.0.0/16, so pods cannot resolve names.',
      at: ['planted.yml', 'kubernetes_cluster_dns_address: 10.96.0.10'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to 10.254.0.10'),
    },
  ]);
  expect(
    found('outside-service-range', pillar({ '_param:kubernetes_internal_api_address': '10.254.0.2' })),
  ).toEqual([
    {
      severity: 'error',
      message:
        'The internal API address 10.254.0.2 is not the first of the service range 10.254.0.0/16, so pods get a certificate error from 10.254.0.1.',
      at: ['planted.yml', 'kubernetes_internal_api_address: 10.254.0.2'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to 10.254.0.1'),
    },
  ]);
  expect(
    found('outside-service-range', pillar({ '_param:kubernetes_cluster_dns_address': '10.254.3.10' })),
  ).toEqual([]);
});

it('address-on-no-interface', () => {
  const unheld = pillar({
    '_param:tenant_address': '10.30.0.5',
    '_param:kubelet_address': '${_param:tenant_address}',
  });
  expect(report('address-on-no-interface', unheld)).toContain(
    'No interface has the tenant address (10.30.0.5 on ctl01)',
  );
  expect(found('address-on-no-interface')).toEqual([
    {
      severity: 'error',
      message: '10.30.0.5 is on no interface of ctl01, so the kubelet cannot listen on it.',
      at: ['planted.yml', 'address: 10.30.0.5'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'address-on-no-interface',
      pillar({ 'kubernetes:master:kubelet:address': '${_param:deploy_address}' }),
    ),
  ).toEqual([]);
});

it('member-is-no-node', () => {
  const unused = pillar({ 'kubernetes:pool:network:calico:etcd:~members': '[{ host: 10.20.0.99 }]' });
  expect(found('member-is-no-node', plant(unused, saltCluster({ name: 'demo', engine: 'flannel' })))).toEqual(
    [],
  );
  expect(found('member-is-no-node')).toEqual([
    {
      severity: 'error',
      message: 'The etcd member 10.20.0.99 is the address of no node, so that member never joins.',
      at: ['planted.yml', 'cluster_node02_address: 10.20.0.99'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('member-is-no-node', pillar({ '_param:cluster_node02_hostname': 'ctl20' }))).toEqual([
    {
      severity: 'error',
      message: 'The etcd member ctl20 has the address 10.20.0.12 of ctl02, so etcd does not start there.',
      at: ['planted.yml', 'cluster_node02_hostname: ctl20'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('member-is-no-node', pillar({ '_param:cluster_node02_address': '10.20.0.12' }))).toEqual([]);
});

it('wrong-host-entry', () => {
  expect(found('wrong-host-entry')).toEqual([
    {
      severity: 'warning',
      message:
        '/etc/hosts gives cmp01 the address 10.20.0.99 while it has 10.10.0.21 and 10.20.0.21, so its name leads elsewhere.',
      at: ['planted.yml', 'address: 10.20.0.99'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('wrong-host-entry', pillar({ 'linux:network:host:cmp01:address': '10.10.0.21' }))).toEqual([]);
});

it('small-pod-range', () => {
  expect(found('small-pod-range')).toEqual([
    {
      severity: 'warning',
      message:
        'The pod range 10.128.0.0/26 is too small for 5 nodes: Calico hands each node a /26, so some get none. It takes a /23.',
      at: ['kubernetes/calico/init.yml', 'calico_private_network: 10.128.0.0'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('small-pod-range', pillar({ '_param:calico_private_netmask': 23 }))).toEqual([]);
});
