import { expect, test } from 'vitest';
import { modelOf } from '../../cluster/model';
import { createCluster } from '../../cluster/scaffold/create-cluster';
import { patchBetween } from '../model-patch';
import { Host } from './host';

const nothing = patchBetween(modelOf(new Map()), modelOf(new Map()));
const computeNodes = (host) => host.query('outline').compute;

function hostWithProposal() {
  const host = new Host();
  host.update({ ...nothing, files: createCluster({ compute: 2 }) });
  return { host, edits: host.change('addNodes', { role: 'compute', nodes: [{}] }).edits };
}

test('a change shows only once the page has committed it', () => {
  const { host, edits } = hostWithProposal();
  expect(computeNodes(host)).toBe(2);
  host.update({ ...nothing, files: edits });
  expect(computeNodes(host)).toBe(3);
});

test('a change that the page dropped for another edit leaves no trace', () => {
  const { host } = hostWithProposal();
  host.update({ ...nothing, files: new Map([['notes.txt', 'typed']]) });
  expect(computeNodes(host)).toBe(2);
});

test('a rehearsal stands in only for the same change to the same model', () => {
  const files = createCluster({ compute: 2 });
  const readdress = (control) => ({ updates: [{ node: 'cmp01', addresses: { control } }] });
  const [host, plain] = [new Host(), new Host()];
  const update = (edits) => [host, plain].forEach((each) => each.update({ ...nothing, files: edits }));
  const both = (args) => [host, plain].map((each) => each.change('updateNodes', args));
  update(files);

  host.rehearse('updateNodes', readdress('10.20.0.7'));
  expect(host.query('nodeTable', { role: 'compute' }).rows[0].addresses.control).not.toBe('10.20.0.7');
  const [other, unrehearsed] = both(readdress('10.20.0.77'));
  expect(other).toEqual({ ...unrehearsed, ok: true });

  host.rehearse('updateNodes', readdress('10.20.0.7'));
  const [same, expected] = both(readdress('10.20.0.7'));
  expect(same).toEqual({ ...expected, ok: true });

  host.rehearse('updateNodes', readdress('10.20.0.7'));
  update(
    plain.change('updateNodes', { updates: [{ node: 'cmp02', addresses: { control: '10.20.0.7' } }] }).edits,
  );
  expect(both(readdress('10.20.0.7'))[0].message).toBe('10.20.0.7 is taken by cmp02.');
});
