import { beforeEach, expect, test, vi } from 'vitest';
import { newWorkspace } from '../../transfer/workspace';
import { commitEdits, setOpenModel } from '../model-store';
import { WorkerClient } from './client';

let workers, client;

const never = () => new Promise(() => undefined);
const patchesOf = (worker) => worker.host.update.mock.calls.map(([patch]) => Object.fromEntries(patch.files));

beforeEach(() => {
  setOpenModel({
    id: 'one',
    name: 'one',
    workspace: newWorkspace(new Map(Object.entries({ a: '1', b: '2' }))),
  });
  workers = [];
  client = new WorkerClient((crash) => {
    workers.push({ host: { update: vi.fn() }, close: vi.fn(), crash });
    return workers.at(-1);
  });
});

test('sends the whole model once, and then only what changed', async () => {
  await client.request(async () => 0);
  await client.request(async () => 0);
  commitEdits('Edit', new Map(Object.entries({ a: null, c: '3' })));
  await client.request(async () => 0);
  expect(patchesOf(workers[0])).toEqual([
    { a: '1', b: '2' },
    { a: null, c: '3' },
  ]);
});

test('lets an urgent request go first, and never sends an outdated one', async () => {
  const sent = [];
  const outdated = new AbortController();
  const replies = Promise.allSettled([
    client.request(async () => sent.push('ordinary')),
    client.request(async () => sent.push('outdated'), { signal: outdated.signal }),
    client.request(async () => sent.push('urgent'), { urgent: true }),
  ]);
  outdated.abort();
  expect((await replies).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(sent).toEqual(['urgent', 'ordinary']);
});

test('after a crash a new worker gets the whole model and the interrupted request', async () => {
  const reply = client.request((host) => (host === workers[0].host ? never() : Promise.resolve('answer')));
  await vi.waitFor(() => workers[0].crash('boom'));
  expect((await reply).value).toBe('answer');
  expect(workers[0].close).toHaveBeenCalled();
  expect(patchesOf(workers[1])).toEqual([{ a: '1', b: '2' }]);
});

test('a request that crashes two workers fails, and the next is answered', async () => {
  const failure = expect(client.request(never)).rejects.toThrow('boom');
  const next = client.request(async () => 'answer');
  await vi.waitFor(() => workers[0].crash('boom'));
  await vi.waitFor(() => workers[1].crash('boom'));
  await failure;
  expect((await next).value).toBe('answer');
});

test('cancelling stops the worker, and a later request starts another', async () => {
  const failure = expect(client.request(never)).rejects.toThrow('cancelled');
  await vi.waitFor(() => expect(workers).toHaveLength(1));
  client.cancel();
  await failure;
  expect(workers[0].close).toHaveBeenCalled();
  expect((await client.request(async () => 'answer')).value).toBe('answer');
});

test('sends an urgent request at once, ahead of those made in the same turn', async () => {
  const sent = [];
  const requests = [
    client.request(async () => sent.push('form')),
    client.request(async () => sent.push('preview'), { urgent: true }),
  ];
  expect(sent).toEqual(['preview']);
  await Promise.all(requests);
  expect(sent).toEqual(['preview', 'form']);
});
