import { expect, it } from 'vitest';
import { pillar, plant, report, withoutNodeFiles } from '../../test-support/planted';

it('malformed-address', () => {
  expect(report('malformed-address')).toMatchInlineSnapshot();
  expect(
    report(
      'malformed-address',
      pillar({ '_param:kubernetes_service_addresses': '10.254.0.0' }, 'kubernetes/init.yml'),
    ),
  ).toMatchInlineSnapshot();
  expect(report('malformed-address', pillar({ 'linux:network:resolv:dns': '["fd00::53"]' }))).toBe('');
});

it('bad-netmask', () => {
  expect(report('bad-netmask')).toMatchInlineSnapshot();
  expect(report('bad-netmask', pillar({ '_param:control_network_netmask': 24 }))).toBe('');
});

it('duplicate-address', () => {
  expect(report('duplicate-address')).toMatchInlineSnapshot();
  expect(
    report(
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
  ).toMatchInlineSnapshot();
  expect(
    report(
      'duplicate-address',
      pillar({ '_param:single_address': '10.20.0.99' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toBe('');
});

it('reserved-address', () => {
  expect(report('reserved-address')).toMatchInlineSnapshot();
  expect(
    report(
      'reserved-address',
      pillar({ '_param:deploy_address': '10.10.0.255' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'reserved-address',
      pillar({ 'nic:ens5': '{ enabled: true, type: eth, address: 10.30.0.255, netmask: 255.255.0.0 }' }),
    ),
  ).toBe('');
});

it('host-bits', () => {
  expect(report('host-bits')).toMatchInlineSnapshot();
  expect(
    report('host-bits', pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.1, netmask: 255.255.0.0 }' })),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'host-bits',
      pillar({ '_param:calico_private_network': '10.128.1.0', '_param:calico_private_netmask': 24 }),
    ),
  ).toBe('');
});

it('gateway-off-network', () => {
  expect(report('gateway-off-network')).toMatchInlineSnapshot();
  expect(
    report(
      'gateway-off-network',
      pillar({ 'nic:ens4:route:lab': '{ address: 10.40.0.0, netmask: 255.255.0.0, gateway: 10.10.0.1 }' }),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'gateway-off-network',
      pillar({ '_param:deploy_address': '10.11.0.21' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toMatchInlineSnapshot();
  expect(report('gateway-off-network', pillar({ '_param:deploy_network_gateway': '10.10.0.254' }))).toBe('');
});

it('vip-off-network', () => {
  expect(report('vip-off-network')).toMatchInlineSnapshot();
  expect(
    report('vip-off-network', pillar({ '_param:keepalived_vip_interface': 'ens3' })),
  ).toMatchInlineSnapshot();
  expect(report('vip-off-network', pillar({ '_param:kubernetes_control_address': '10.20.0.200' }))).toBe('');
});

it('address-off-network', () => {
  expect(report('address-off-network')).toMatchInlineSnapshot();
  expect(
    report(
      'address-off-network',
      pillar({ '_param:single_address': '10.20.0.99' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toBe('');
});

it('range-overlap', () => {
  expect(report('range-overlap')).toMatchInlineSnapshot();
  expect(
    report('range-overlap', pillar({ 'docker:host:options:bip': '10.20.0.129/25' })),
  ).toMatchInlineSnapshot();
  expect(report('range-overlap', pillar({ '_param:calico_private_network': '10.253.0.0' }))).toBe('');
});

it('outside-service-range', () => {
  expect(report('outside-service-range')).toMatchInlineSnapshot();
  expect(
    report('outside-service-range', pillar({ '_param:kubernetes_internal_api_address': '10.254.0.2' })),
  ).toMatchInlineSnapshot();
  expect(
    report('outside-service-range', pillar({ '_param:kubernetes_cluster_dns_address': '10.254.3.10' })),
  ).toBe('');
});

it('address-on-no-interface', () => {
  expect(report('address-on-no-interface')).toMatchInlineSnapshot();
  expect(
    report(
      'address-on-no-interface',
      pillar({ 'kubernetes:master:kubelet:address': '${_param:deploy_address}' }),
    ),
  ).toBe('');
});

it('member-is-no-node', () => {
  expect(report('member-is-no-node')).toMatchInlineSnapshot();
  expect(
    report('member-is-no-node', pillar({ '_param:cluster_node02_hostname': 'ctl20' })),
  ).toMatchInlineSnapshot();
  expect(report('member-is-no-node', pillar({ '_param:cluster_node02_address': '10.20.0.12' }))).toBe('');
});

it('wrong-host-entry', () => {
  expect(report('wrong-host-entry')).toMatchInlineSnapshot();
  expect(report('wrong-host-entry', pillar({ 'linux:network:host:cmp01:address': '10.10.0.21' }))).toBe('');
});
