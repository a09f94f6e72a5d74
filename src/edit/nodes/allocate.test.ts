import { expect, it } from 'vitest';
import { addressesOf } from '../../project/node-addresses';
import { changed, projectOf } from '../../test-support/changing';
import { createFromTable } from '../../transfer/csv/create-from-table';
import { completeNodes } from './allocate';
import { updateNodes } from './update-nodes';

function site(host6) {
  const table = `hostname,role,rack,group,control_address,control_address6
ctl01,control,r1,,10.5.1.11/24,fd00:1::11/64
cmp01,compute,r1,,10.5.1.29/24,fd00:1::${host6}/64
gpu01,compute,r2,gpu,10.5.2.49/24,fd00:2::${host6 + 20}/64`;
  return projectOf(createFromTable(table, { name: 'site' }).files);
}

it.each([
  ['ends as the IPv4 one where the others do', 29, 'fd00:2::50'],
  ['is the next free one where they do not', 1029, 'fd00:2::104a'],
])('the IPv6 address of a new or moved node %s', (_, host6, expected) => {
  const project = site(host6);
  const addresses = { control: '10.5.2.50', 'control IPv6': expected };
  expect(completeNodes(project, 'compute', [{ rack: 'r2' }])[0].addresses).toEqual(addresses);
  const moved = changed(project, updateNodes, { updates: [{ node: 'cmp01', rack: 'r2' }] });
  expect(addressesOf(moved, moved.findNode('cmp01'))).toEqual(addresses);
});

it('a new node is named after the nodes of no group', () => {
  expect(completeNodes(site(29), 'compute', [{}])[0].hostname).toBe('cmp02');
});
