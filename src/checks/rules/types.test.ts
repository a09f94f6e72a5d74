import { expect, it } from 'vitest';
import { found, mending, pillar, safelyMending } from '../../test-support/planted';

it('wrong-type', () => {
  expect(found('wrong-type', pillar({ 'reclass:storage:class_mapping:any:expression': '[all]' }))).toEqual(
    [],
  );
  expect(found('wrong-type')).toEqual([
    {
      severity: 'error',
      message:
        'linux:network:interface:ens4:mtu is the text "jumbo", and the formula needs a whole number there to write a working file.',
      at: ['planted.yml', 'mtu: jumbo'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('wrong-type', pillar({ 'docker:host:service': 'off' }))).toEqual([
    {
      severity: 'error',
      message:
        'docker:host:service is the boolean false, and the formula needs a text there to write a working file.',
      at: ['planted.yml', 'service: off'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('wrong-type', pillar({ 'nic:ens4:mtu': '"9000"' }))).toEqual([]);
});

it('read-as-number', () => {
  expect(found('read-as-number')).toEqual([
    {
      severity: 'warning',
      message: 'YAML reads hwaddr: 52:54:00:12:34:56 in base 60, so the node gets 41135085296 instead.',
      at: ['planted.yml', 'hwaddr: 52:54:00:12:34:56'],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Put 52:54:00:12:34:56 in quotes'),
    },
  ]);
  expect(
    found('read-as-number', pillar({ '_param:chart_version': '1.10', '_param:file_mode': '0644' })),
  ).toEqual([
    {
      severity: 'warning',
      message: 'YAML reads chart_version: 1.10 as a fraction, so the node gets 1.1 instead.',
      at: ['planted.yml', 'chart_version: 1.10'],
      on: 'ctl01 ctl02 ctl03',
      fix: safelyMending('Put 1.10 in quotes'),
    },
    {
      severity: 'warning',
      message: 'YAML reads file_mode: 0644 as octal, so the node gets 420 instead.',
      at: ['planted.yml', 'file_mode: 0644'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Put 0644 in quotes'),
    },
  ]);
  expect(
    found(
      'read-as-number',
      pillar({ '_param:chart_version': '"1.10"', '_param:ratio': '1.50', '_param:size': '4.0' }),
    ),
  ).toEqual([]);
});

it('unknown-key', () => {
  expect(found('unknown-key')).toEqual([
    {
      severity: 'warning',
      message:
        'No formula reads kubernetes:master:kubelet:fail_on_swp, so it has no effect; did you mean fail_on_swap?',
      at: ['planted.yml', 'fail_on_swp: false'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename fail_on_swp to fail_on_swap'),
    },
  ]);
  expect(found('unknown-key', pillar({ 'kubernetes:master:fail_on_swap': 'false' }))).toEqual([
    {
      severity: 'warning',
      message:
        'No formula reads kubernetes:master:fail_on_swap, so it has no effect; it may belong at kubernetes:master:kubelet:fail_on_swap.',
      at: ['planted.yml', 'fail_on_swap: false'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('unknown-key', pillar({ 'kubernets:pool:verbosity': 4 }))).toEqual([
    {
      severity: 'warning',
      message: 'No formula reads kubernets, so it has no effect; did you mean kubernetes?',
      at: ['planted.yml', 'kubernets:'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename kubernets to kubernetes'),
    },
  ]);
  expect(
    found(
      'unknown-key',
      pillar({
        'nginx:server:enabeld': 'true',
        'docker:host:options:allow-nondistributable-artifacts': '[a.lab]',
      }),
    ),
  ).toEqual([]);
});

it('invalid-value', () => {
  expect(found('invalid-value')).toEqual([
    {
      severity: 'error',
      message:
        'linux:network:interface:ens4:proto is statik, which is not static, dhcp, manual, loopback, bootp or the like, so it cannot be applied; did you mean static?',
      at: ['planted.yml', 'proto: statik'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to static'),
    },
  ]);
  expect(found('invalid-value', pillar({ 'nic:ens4:mtu': 90000 }))).toEqual([
    {
      severity: 'error',
      message:
        'linux:network:interface:ens4:mtu is 90000, outside 68 to 65536, so it is refused on the node.',
      at: ['planted.yml', 'mtu: 90000'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('invalid-value', pillar({ 'nic:ens4:hwaddr': '"52:54:00:12:34:56"' }))).toEqual([]);
});

it('duration-without-unit', () => {
  expect(found('duration-without-unit')).toEqual([
    {
      severity: 'error',
      message:
        'kubernetes:pool:kubelet:frequency is 5, without a unit such as s, so the kubelet does not start.',
      at: ['planted.yml', 'frequency: 5'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Write 5s'),
    },
  ]);
  expect(found('duration-without-unit', pillar({ 'kubernetes:pool:kubelet:frequency': '1m30s' }))).toEqual(
    [],
  );
});

it('cannot-render', () => {
  expect(found('cannot-render')).toEqual([
    {
      severity: 'error',
      message: 'linux:network:interface:ens5:type is not set, so Salt cannot set up /etc/network/interfaces.',
      at: ['planted.yml', 'ens5:'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('cannot-render', pillar({ 'nic:ens5': '{ enabled: true, type: eth, proto: dhcp }' }))).toEqual(
    [],
  );
});

it('refused-docker-option', () => {
  expect(
    found('refused-docker-option', pillar({ 'docker:host:options:storage_driver': 'overlay2' })),
  ).toEqual([
    {
      severity: 'error',
      message:
        'Docker has no option storage_driver; did you mean storage-driver? Docker will run no containers.',
      at: ['planted.yml', 'storage_driver: overlay2'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Rename storage_driver to storage-driver'),
    },
  ]);
  expect(
    found('refused-docker-option', pillar({ 'docker:host:options:log-driver': 'journald' })),
  ).toMatchObject([
    { severity: 'error', message: expect.stringContaining('journald has no option max-size') },
  ]);
});
