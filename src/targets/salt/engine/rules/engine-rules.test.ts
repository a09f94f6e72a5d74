import { expect, it } from 'vitest';
import { saltCluster } from '../../../../test-support/clusters';
import { labModel } from '../../../../test-support/lab-model';
import { demo, exampleOf, found, mending, pillar, plant } from '../../../../test-support/planted';

it('network-engine-count', () => {
  expect(found('network-engine-count')).toEqual([
    {
      severity: 'error',
      message:
        'Two network engines are enabled, calico and flannel, so their CNI files compete for the pods.',
      at: ['planted.yml', 'enabled: true'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('network-engine-count', pillar({ '_param:kubernetes_calico_enabled': 'false' }))).toEqual([
    {
      severity: 'error',
      message:
        'No network engine (calico, flannel or opencontrail) is enabled under kubernetes:master:network, so pods get no network.',
      at: ['planted.yml', 'kubernetes_calico_enabled: false'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found(
      'network-engine-count',
      pillar({
        'kubernetes:pool:network:flannel:enabled': 'true',
        'kubernetes:pool:network:genie:enabled': 'true',
      }),
    ),
  ).toEqual([]);
});

it('engine-key-conflict', () => {
  expect(found('engine-key-conflict')).toEqual([
    {
      severity: 'error',
      message:
        'engine: calico makes formula 2018.11 look for the old image keys, so Salt cannot compile the node.',
      at: ['planted.yml', 'engine: calico'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to none'),
    },
  ]);
  expect(found('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'flannel' }))).toEqual([
    {
      severity: 'error',
      message: 'engine: flannel is ignored by formula 2018.11, so no CNI file is written.',
      at: ['planted.yml', 'engine: flannel'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Change it to none'),
    },
  ]);
  expect(found('engine-key-conflict', pillar({ 'kubernetes:pool:network:engine': 'none' }))).toEqual([]);
});

it('flat-network-layout', () => {
  expect(found('flat-network-layout', labModel())).toEqual([
    {
      severity: 'warning',
      message:
        'The network keys are laid out for formula 2017.09 (engine: calico), so formula 2018.11 cannot deploy these nodes.',
      at: ['classes/cluster/lab/kubernetes/compute.yml', 'engine: calico'],
      on: 'cmp01 cmp02 cmp03 ctl01 ctl02 ctl03 spare-example',
      fix: mending('Migrate to the layout of 2018.11'),
    },
  ]);
  expect(found('flat-network-layout', demo)).toEqual([]);
});

it('opencontrail-version', () => {
  expect(
    found(
      'opencontrail-version',
      plant(exampleOf('opencontrail-version'), saltCluster({ name: 'demo', engine: 'opencontrail3' })),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        'OpenContrail’s version is the text "3.0" under master, and the formula finds no templates for it or fails to compare it; leave it unset for 3.',
      at: ['planted.yml', "version: '3.0'"],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove version'),
    },
  ]);
  expect(
    found(
      'opencontrail-version',
      plant(
        pillar({ 'kubernetes:master:network:opencontrail:version': 4 }),
        saltCluster({ name: 'demo', engine: 'opencontrail4' }),
      ),
    ),
  ).toEqual([
    {
      severity: 'error',
      message:
        'OpenContrail’s version is the number 4 under master, and the formula finds no templates for it or fails to compare it; write 4.0.',
      at: ['planted.yml', 'version: 4'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Write 4.0'),
    },
  ]);
  expect(found('opencontrail-version', saltCluster({ name: 'demo', engine: 'opencontrail4' }))).toEqual([]);
});

it('pod-range-not-applied', () => {
  expect(found('pod-range-not-applied')).toEqual([
    {
      severity: 'warning',
      message:
        'The pod range 10.128.0.0/16 is stored under a Calico 2 key, which Calico 3 does not read, so that key has no effect.',
      at: ['planted.yml', 'key: /calico/v1/ipam/v4/pool/10.128.0.0-16'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Apply the range as an IPPool'),
    },
  ]);
  expect(
    found(
      'pod-range-not-applied',
      `${exampleOf('pod-range-not-applied')}\n  _param:\n    kubernetes_calico_image: calico/node:v2.6.9`,
    ),
  ).toEqual([]);
});
