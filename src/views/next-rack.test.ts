import { expect, it } from 'vitest';
import { projectOf } from '../test-support/changing';
import { createFromTable } from '../transfer/csv/create-from-table';
import { nextRack } from './next-rack';

it.each([
  ['10.5.1.11/24', '10.5.2.11/24', '10.5.3.0/24'],
  ['10.5.10.11/24', '10.5.20.11/24', '10.5.30.0/24'],
  ['10.1.0.11/24', '10.2.0.11/24', '10.3.0.0/24'],
  ['10.5.1.11/25', '10.5.1.139/25', '10.5.2.0/25'],
  ['10.5.1.11/24', '10.6.7.11/24', '10.6.8.0/24'],
  ['10.126.0.11/24', '10.127.0.11/24', '10.127.1.0/24'],
  ['fd00:5:1::11/64', 'fd00:5:2::11/64', 'fd00:5:3::/64'],
  ['fd00:5:0:8::11/64', 'fd00:5:0:9::11/64', 'fd00:5:0:10::/64'],
  ['fd00:5:0:a::11/64', 'fd00:5:0:b::11/64', 'fd00:5:0:c::/64'],
])('after racks with %s and %s comes the free subnet %s', (first, second, suggested) => {
  const table = `hostname,role,rack,address\nm1,control,r1,${first}\nw1,compute,r2,${second}`;
  expect(nextRack(projectOf(createFromTable(table, { name: 'site' }).files))).toMatchObject({
    name: 'r3',
    networks: [{ suggested }],
  });
});
