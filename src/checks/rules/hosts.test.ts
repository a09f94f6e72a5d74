import { expect, it } from 'vitest';
import { asRepository } from '../../test-support/lab-model';
import { found, mending, pillar, plant } from '../../test-support/planted';

it('invalid-name', () => {
  expect(found('invalid-name', asRepository(plant(pillar({ 'nic:primary_interface:mtu': 9000 }))))).toEqual(
    [],
  );
  expect(found('invalid-name')).toEqual([
    {
      severity: 'error',
      message: 'cfg01.demo_lab.local is not a valid DNS name, so DNS and Kubernetes refuse it.',
      at: ['planted.yml', 'cluster_domain: demo_lab.local'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('invalid-name', pillar({ 'linux:system:name': 'cmp_01' }, 'nodes/_generated/cmp01.demo.local.yml')),
  ).toEqual([
    {
      severity: 'error',
      message: 'cmp_01 is not a valid hostname, so DNS and Kubernetes refuse it.',
      at: ['nodes/_generated/cmp01.demo.local.yml', 'name: cmp_01'],
      on: 'cmp01',
      fix: mending('Change it to cmp-01'),
    },
  ]);
  expect(found('invalid-name', pillar({ 'nic:a-very-long-device': '{ enabled: true, type: eth }' }))).toEqual(
    [
      {
        severity: 'error',
        message:
          'a-very-long-device is not a valid device name (at most 15 characters, no space or slash), so the kernel refuses it.',
        at: ['planted.yml', 'a-very-long-device: { enabled: true, type: eth }'],
        on: 'ctl01 ctl02 ctl03',
      },
    ],
  );
  expect(found('invalid-name', pillar({ '_param:kubernetes_cluster_domain': 'my_cluster.local' }))).toEqual(
    [],
  );
});

it('duplicate-hostname', () => {
  expect(found('duplicate-hostname')).toEqual([
    {
      severity: 'error',
      message:
        'cmp01.demo.local and cmp02.demo.local both have the hostname cmp01, so each takes the other’s place.',
      at: ['nodes/_generated/cmp02.demo.local.yml', 'name: cmp01'],
      on: 'cmp01 cmp02',
    },
  ]);
  expect(
    found(
      'duplicate-hostname',
      pillar({ 'linux:system:name': 'cmp77' }, 'nodes/_generated/cmp01.demo.local.yml'),
    ),
  ).toEqual([]);
});

it('bad-vlan', () => {
  expect(found('bad-vlan')).toEqual([
    {
      severity: 'error',
      message: 'The VLAN id 5000 of ens4.5000 is not from 1 to 4094, so the interface does not come up.',
      at: ['planted.yml', 'ens4.5000:'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('bad-vlan', pillar({ 'nic:storage': '{ enabled: true, type: vlan, proto: manual }' })),
  ).toEqual([
    {
      severity: 'error',
      message: 'The VLAN storage is not named DEVICE.ID, so it has no raw device and does not come up.',
      at: ['planted.yml', 'storage: { enabled: true, type: vlan, proto: manual }'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('bad-vlan', pillar({ 'nic:ens4.4094': '{ enabled: true, type: vlan, proto: manual }' })),
  ).toEqual([]);
});

it('duplicate-interface', () => {
  expect(found('duplicate-interface')).toEqual([
    {
      severity: 'error',
      message:
        'The entries ens4 and storage both describe the device ens4, so Salt cannot compile the node’s network.',
      at: ['planted.yml', 'name: ens4'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('duplicate-interface', pillar({ 'nic:storage': '{ enabled: true, type: eth, name: ens5 }' })),
  ).toEqual([]);
});

it('mtu-above-parent', () => {
  expect(found('mtu-above-parent')).toEqual([
    {
      severity: 'warning',
      message:
        'The MTU 9000 of ens4.10 is above the 1500 of ens4 below it, so it is refused or large packets are lost.',
      at: ['planted.yml', 'mtu: 9000'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('mtu-above-parent', pillar({ 'kubernetes:pool:network:calico:mtu': 8980 }))).toEqual([
    {
      severity: 'warning',
      message: 'Calico’s MTU 8980 is above the 1500 of ens4, so large packets between pods are lost.',
      at: ['planted.yml', 'mtu: 8980'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'mtu-above-parent',
      pillar({
        'nic:ens4:mtu': 9000,
        'nic:ens4.10': '{ enabled: true, type: vlan, proto: manual, mtu: 9000 }',
      }),
    ),
  ).toEqual([]);
});

it('too-many-nameservers', () => {
  expect(found('too-many-nameservers')).toEqual([
    {
      severity: 'warning',
      message:
        'There are 4 nameservers and only three are used (8.8.8.8, 8.8.4.4, 9.9.9.9), so 1.1.1.1 is never asked.',
      at: ['planted.yml', '- 1.1.1.1'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('too-many-nameservers', pillar({ 'linux:network:resolv:~dns': '[9.9.9.9, 1.1.1.1, 1.0.0.1]' })),
  ).toEqual([]);
});
