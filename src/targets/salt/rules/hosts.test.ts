import { expect, it } from 'vitest';
import { found, mending, pillar } from '../../../test-support/planted';

it('two-gateways', () => {
  expect(found('two-gateways')).toEqual([
    {
      severity: 'error',
      message:
        'There are two default gateways, 10.10.0.1 on ens3 and 10.20.0.1 on ens4, so the second interface fails to come up.',
      at: ['planted.yml', 'gateway: 10.20.0.1'],
      on: 'ctl01 ctl02 ctl03',
      fix: mending('Remove gateway'),
    },
  ]);
  expect(found('two-gateways', pillar({ 'nic:ens4:gateway': '10.20.0.1', 'nic:ens4:metric': 100 }))).toEqual(
    [],
  );
});
