import { expect, it } from 'vitest';
import { saltCluster } from '../../test-support/clusters';
import { exampleOf, found, mending, pillar } from '../../test-support/planted';

it('even-etcd-members', () => {
  expect(found('even-etcd-members')).toEqual([
    {
      severity: 'warning',
      message:
        'etcd has an even number of members, 2 (ctl01 and ctl02), so it survives no more failures than with 1.',
      at: ['planted.yml', '~members:'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('even-etcd-members', saltCluster({ name: 'demo', control: 5 }))).toEqual([]);
});

it('etcd-member-list', () => {
  expect(found('etcd-member-list')).toEqual([
    {
      severity: 'error',
      message: 'The etcd member ctl01 is listed twice, so etcd does not start.',
      at: ['planted.yml', '- { name: ctl01, host: 10.20.0.11 }'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(found('etcd-member-list', exampleOf('even-etcd-members'))).toEqual([
    {
      severity: 'error',
      message:
        'ctl03 runs etcd but is not among its members (ctl01 and ctl02), so etcd does not start there.',
      at: ['planted.yml', '~members:'],
      on: 'ctl03',
    },
  ]);
  expect(found('etcd-member-list', saltCluster({ name: 'demo', control: 1 }))).toEqual([]);
});

it('placeholder-secret', () => {
  expect(found('placeholder-secret')).toEqual([
    {
      severity: 'warning',
      message: 'kubernetes_admin_password is commonly used or left from a template, so anyone can guess it.',
      at: ['planted.yml', 'kubernetes_admin_password: changeme'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Generate a new secret'),
    },
  ]);
  expect(
    found('placeholder-secret', pillar({ '_param:kubernetes_admin_password': 'passworded-Kx81' })),
  ).toEqual([]);
});
