import { expect, it } from 'vitest';
import { pillar, report } from '../../test-support/planted';

it('invalid-name', () => {
  expect(report('invalid-name')).toMatchInlineSnapshot();
  expect(
    report(
      'invalid-name',
      pillar({ 'linux:system:name': 'cmp_01' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report('invalid-name', pillar({ 'nic:a-very-long-device': '{ enabled: true, type: eth }' })),
  ).toMatchInlineSnapshot();
  expect(report('invalid-name', pillar({ '_param:kubernetes_cluster_domain': 'my_cluster.local' }))).toBe('');
});

it('duplicate-hostname', () => {
  expect(report('duplicate-hostname')).toMatchInlineSnapshot();
  expect(
    report(
      'duplicate-hostname',
      pillar({ 'linux:system:name': 'cmp77' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toBe('');
});

it('bad-vlan', () => {
  expect(report('bad-vlan')).toMatchInlineSnapshot();
  expect(
    report('bad-vlan', pillar({ 'nic:storage': '{ enabled: true, type: vlan, proto: manual }' })),
  ).toMatchInlineSnapshot();
  expect(
    report('bad-vlan', pillar({ 'nic:ens4.4094': '{ enabled: true, type: vlan, proto: manual }' })),
  ).toBe('');
});

it('missing-interface', () => {
  expect(report('missing-interface')).toMatchInlineSnapshot();
  expect(
    report(
      'missing-interface',
      pillar({
        'nic:uplink': '{ enabled: true, type: eth, name: ens5, proto: manual }',
        'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [uplink] }',
      }),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'missing-interface',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: active-backup }',
      }),
    ),
  ).toBe('');
});

it('duplicate-interface', () => {
  expect(report('duplicate-interface')).toMatchInlineSnapshot();
  expect(
    report('duplicate-interface', pillar({ 'nic:storage': '{ enabled: true, type: eth, name: ens5 }' })),
  ).toBe('');
});

it('mtu-above-parent', () => {
  expect(report('mtu-above-parent')).toMatchInlineSnapshot();
  expect(
    report('mtu-above-parent', pillar({ 'kubernetes:pool:network:calico:mtu': 8980 })),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'mtu-above-parent',
      pillar({
        'nic:ens4:mtu': 9000,
        'nic:ens4.10': '{ enabled: true, type: vlan, proto: manual, mtu: 9000 }',
      }),
    ),
  ).toBe('');
});

it('two-gateways', () => {
  expect(report('two-gateways')).toMatchInlineSnapshot();
  expect(report('two-gateways', pillar({ 'nic:ens4:gateway': '10.20.0.1', 'nic:ens4:metric': 100 }))).toBe(
    '',
  );
});

it('too-many-nameservers', () => {
  expect(report('too-many-nameservers')).toMatchInlineSnapshot();
  expect(
    report('too-many-nameservers', pillar({ 'linux:network:resolv:~dns': '[9.9.9.9, 1.1.1.1, 1.0.0.1]' })),
  ).toBe('');
});

it('bad-bond', () => {
  expect(report('bad-bond')).toMatchInlineSnapshot();
  expect(
    report(
      'bad-bond',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: balance-rr }',
      }),
    ),
  ).toMatchInlineSnapshot();
  expect(
    report(
      'bad-bond',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: 802.3ad }',
      }),
    ),
  ).toBe('');
});

it('port-has-address', () => {
  expect(report('port-has-address')).toMatchInlineSnapshot();
  expect(
    report(
      'port-has-address',
      pillar({
        'nic:ens5': '{ enabled: true, type: eth, proto: manual }',
        'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [ens5] }',
      }),
    ),
  ).toBe('');
});
