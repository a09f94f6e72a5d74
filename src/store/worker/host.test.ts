import { expect, test } from 'vitest';
import { modelOf } from '../../project/model';
import { saltCluster } from '../../test-support/clusters';
import { patchBetween } from '../model-patch';
import { Host } from './host';

const nothing = patchBetween(modelOf(new Map()), modelOf(new Map()));
const computeNodes = (host) => host.query('outline').compute;

function hostWithProposal() {
  const host = new Host();
  host.update({ ...nothing, files: saltCluster({ compute: 2 }) });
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

test('an undo brings answers about the model that it would restore, and leaves the model alone', () => {
  const { host, edits } = hostWithProposal();
  const answers = host.answerAfter({ ...nothing, files: edits }, [JSON.stringify({ name: 'outline' })]);
  expect([...answers.values()]).toMatchObject([{ compute: 3 }]);
  expect(computeNodes(host)).toBe(2);
});

test('a change brings answers about the changed model, and holds where a question fails', () => {
  const { host } = hostWithProposal();
  const questions = [{ name: 'outline' }, { name: 'nodeView' }].map((each) => JSON.stringify(each));
  const { outcome, answers } = host.propose('addNodes', { role: 'compute', nodes: [{}] }, questions);
  expect(outcome.ok).toBe(true);
  expect([...answers.values()]).toMatchObject([{ compute: 3 }]);
  expect(computeNodes(host)).toBe(2);
});
