import { expect, it } from 'vitest';
import { asRepository } from '../../test-support/lab-model';
import { pillar, plant, report } from '../../test-support/planted';

it('invalid-name', () => {
  expect(report('invalid-name', asRepository(plant(pillar({ 'nic:primary_interface:mtu': 9000 }))))).toBe('');
  expect(report('invalid-name')).toMatchInlineSnapshot(`
    "error: cfg01.demo_lab.local is not a valid DNS name, so DNS and Kubernetes refuse it.
      at planted.yml | cluster_domain: demo_lab.local
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report(
      'invalid-name',
      pillar({ 'linux:system:name': 'cmp_01' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toMatchInlineSnapshot(`
    "error: cmp_01 is not a valid hostname, so DNS and Kubernetes refuse it.
      at nodes/_generated/cmp01.demo.local.yml | name: cmp_01
      on cmp01
      fix: Change it to cmp-01 (mends it)"
  `);
  expect(report('invalid-name', pillar({ 'nic:a-very-long-device': '{ enabled: true, type: eth }' })))
    .toMatchInlineSnapshot(`
    "error: a-very-long-device is not a valid device name (at most 15 characters, no space or slash), so the kernel refuses it.
      at planted.yml | a-very-long-device: { enabled: true, type: eth }
      on ctl01 ctl02 ctl03"
  `);
  expect(report('invalid-name', pillar({ '_param:kubernetes_cluster_domain': 'my_cluster.local' }))).toBe('');
});

it('duplicate-hostname', () => {
  expect(report('duplicate-hostname')).toMatchInlineSnapshot(`
    "error: cmp01.demo.local and cmp02.demo.local both have the hostname cmp01, so each takes the other’s place.
      at nodes/_generated/cmp02.demo.local.yml | name: cmp01
      on cmp01 cmp02"
  `);
  expect(
    report(
      'duplicate-hostname',
      pillar({ 'linux:system:name': 'cmp77' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toBe('');
});

it('bad-vlan', () => {
  expect(report('bad-vlan')).toMatchInlineSnapshot(`
    "error: The VLAN id 5000 of ens4.5000 is not from 1 to 4094, so the interface does not come up.
      at planted.yml | ens4.5000:
      on ctl01 ctl02 ctl03"
  `);
  expect(report('bad-vlan', pillar({ 'nic:storage': '{ enabled: true, type: vlan, proto: manual }' })))
    .toMatchInlineSnapshot(`
    "error: The VLAN storage is not named DEVICE.ID, so it has no raw device and does not come up.
      at planted.yml | storage: { enabled: true, type: vlan, proto: manual }
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report('bad-vlan', pillar({ 'nic:ens4.4094': '{ enabled: true, type: vlan, proto: manual }' })),
  ).toBe('');
});

it('missing-interface', () => {
  expect(report('missing-interface')).toMatchInlineSnapshot(`
    "error: The VIP 10.20.0.10 is put on bond0, which is not among the interfaces (ens3 and ens4), so keepalived cannot announce it; did you mean ens4?
      at planted.yml | keepalived_vip_interface: bond0
      on ctl01 ctl02 ctl03
      fix: Change it to ens4 (mends it)"
  `);
  expect(
    report(
      'missing-interface',
      pillar({
        'nic:uplink': '{ enabled: true, type: eth, name: ens5, proto: manual }',
        'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [uplink] }',
      }),
    ),
  ).toMatchInlineSnapshot(`
    "error: br0 is built on uplink, which is not among the interfaces (ens3, ens4, ens5 and br0), so it cannot come up on it; did you mean ens5?
      at planted.yml | br0: { enabled: true, type: bridge, use_interfaces: [uplink] }
      on ctl01 ctl02 ctl03
      fix: Change it to ens5 (mends it)"
  `);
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
  expect(report('duplicate-interface')).toMatchInlineSnapshot(`
    "error: The entries ens4 and storage both describe the device ens4, so Salt cannot compile the node’s network.
      at planted.yml | name: ens4
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report('duplicate-interface', pillar({ 'nic:storage': '{ enabled: true, type: eth, name: ens5 }' })),
  ).toBe('');
});

it('mtu-above-parent', () => {
  expect(report('mtu-above-parent')).toMatchInlineSnapshot(`
    "warning: The MTU 9000 of ens4.10 is above the 1500 of ens4 below it, so it is refused or large packets are lost.
      at planted.yml | mtu: 9000
      on ctl01 ctl02 ctl03"
  `);
  expect(report('mtu-above-parent', pillar({ 'kubernetes:pool:network:calico:mtu': 8980 })))
    .toMatchInlineSnapshot(`
    "warning: Calico’s MTU 8980 is above the 1500 of ens4, so large packets between pods are lost.
      at planted.yml | mtu: 8980
      on ctl01 ctl02 ctl03"
  `);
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
  expect(report('two-gateways')).toMatchInlineSnapshot(`
    "error: There are two default gateways, 10.10.0.1 on ens3 and 10.20.0.1 on ens4, so the second interface fails to come up.
      at planted.yml | gateway: 10.20.0.1
      on ctl01 ctl02 ctl03
      fix: Remove gateway (mends it)"
  `);
  expect(report('two-gateways', pillar({ 'nic:ens4:gateway': '10.20.0.1', 'nic:ens4:metric': 100 }))).toBe(
    '',
  );
});

it('too-many-nameservers', () => {
  expect(report('too-many-nameservers')).toMatchInlineSnapshot(`
    "warning: There are 4 nameservers and only three are used (8.8.8.8, 8.8.4.4, 9.9.9.9), so 1.1.1.1 is never asked.
      at planted.yml | - 1.1.1.1
      on ctl01 ctl02 ctl03"
  `);
  expect(
    report('too-many-nameservers', pillar({ 'linux:network:resolv:~dns': '[9.9.9.9, 1.1.1.1, 1.0.0.1]' })),
  ).toBe('');
});

it('bad-bond', () => {
  expect(report('bad-bond')).toMatchInlineSnapshot(`
    "error: The mode of bond0 is the number 4, which Salt refuses, so the bond is not set up; did you mean 802.3ad?
      at planted.yml | mode: 4
      on ctl01 ctl02 ctl03
      safe fix: Change it to 802.3ad (mends it)"
  `);
  expect(
    report(
      'bad-bond',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: balance-rr }',
      }),
    ),
  ).toMatchInlineSnapshot(`
    "error: The mode balance-rr of bond0 needs arp_ip_target, without which Salt refuses the bond.
      at planted.yml | bond0: { enabled: true, type: bond, proto: manual, slaves: ens5, mode: balance-rr }
      on ctl01 ctl02 ctl03"
  `);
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
  const routed = pillar({
    'nic:ens5':
      '{ enabled: true, type: eth, proto: manual, route: { lab: { address: 10.9.0.0, netmask: 255.255.0.0 } } }',
    'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [ens5] }',
  });
  expect(report('port-has-address', routed)).toContain(
    'ens5 has its own route while it is part of br0, so that route does not work.',
  );
  expect(report('port-has-address')).toMatchInlineSnapshot(`
    "warning: ens4 has its own address while it is part of br0, so the bridge inherits that address and both devices have it.
      at kubernetes/role.yml | address: \${_param:single_address}
      on ctl01 ctl02 ctl03"
  `);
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
