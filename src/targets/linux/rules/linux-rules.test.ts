import { expect, it } from 'vitest';
import { found, mending, pillar, report, safelyMending } from '../../../test-support/planted';

it('bad-netmask', () => {
  expect(found('bad-netmask')).toEqual([
    {
      severity: 'error',
      message:
        'linux:network:interface:ens4:netmask (from control_network_netmask) is 255.255.0.255, which is not a netmask, so the address or route that has it is refused.',
      at: ['planted.yml', 'control_network_netmask: 255.255.0.255'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('bad-netmask', pillar({ '_param:control_network_netmask': 24 }))).toEqual([]);
});

it('missing-interface', () => {
  expect(found('missing-interface')).toEqual([
    {
      severity: 'error',
      message:
        'The VIP 10.20.0.10 is put on bond0, which is not among the interfaces (ens3 and ens4), so keepalived cannot announce it; did you mean ens4?',
      at: ['planted.yml', 'keepalived_vip_interface: bond0'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ens4'),
    },
  ]);
  expect(
    found(
      'missing-interface',
      pillar({
        'nic:uplink': '{ enabled: true, type: eth, name: ens5, proto: manual }',
        'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [uplink] }',
      }),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        'br0 is built on uplink, which is not among the interfaces (ens3, ens4, ens5 and br0), so it cannot come up on it; did you mean ens5?',
      at: ['planted.yml', 'br0: { enabled: true, type: bridge, use_interfaces: [uplink] }'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to ens5'),
    },
  ]);
  expect(
    found(
      'missing-interface',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: active-backup }',
      }),
    ),
  ).toEqual([]);
});

it('bad-bond', () => {
  expect(found('bad-bond')).toEqual([
    {
      severity: 'error',
      message:
        'The mode of bond0 is the number 4, which Salt refuses, so the bond is not set up; did you mean 802.3ad?',
      at: ['planted.yml', 'mode: 4'],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Change it to 802.3ad'),
    },
  ]);
  expect(
    found(
      'bad-bond',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: balance-rr }',
      }),
    ),
  ).toEqual([
    {
      severity: 'error',
      message: 'The mode balance-rr of bond0 needs arp_ip_target, without which Salt refuses the bond.',
      at: [
        'planted.yml',
        'bond0: { enabled: true, type: bond, proto: manual, slaves: ens5, mode: balance-rr }',
      ],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'bad-bond',
      pillar({
        'nic:ens5': '{ enabled: true, type: slave, master: bond0 }',
        'nic:bond0': '{ enabled: true, type: bond, proto: manual, slaves: ens5, mode: 802.3ad }',
      }),
    ),
  ).toEqual([]);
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
  expect(found('port-has-address')).toEqual([
    {
      severity: 'warning',
      message:
        'ens4 has its own address while it is part of br0, so the bridge inherits that address and both devices have it.',
      at: ['kubernetes/role.yml', 'address: ${_param:single_address}'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'port-has-address',
      pillar({
        'nic:ens5': '{ enabled: true, type: eth, proto: manual }',
        'nic:br0': '{ enabled: true, type: bridge, use_interfaces: [ens5] }',
      }),
    ),
  ).toEqual([]);
});
