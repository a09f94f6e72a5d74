import { beforeEach, expect, test, vi } from 'vitest';
import { newWorkspace } from '../transfer/workspace';
import { flushDrafts, registerDraft } from './drafts';
import { foreseenAnswer, watchQuestion } from './foresight';
import { commitEdits, commitModel, currentModel, loadModel, undo, useModelStore } from './model-store';
import { applyOutcome, hasWaitingChanges, previewChange, rehearseChange, runChange } from './run-change';

const worker = vi.hoisted(() => ({ whileWorking: [], calls: 0 }));

// A worker whose one change appends its argument to the file `log`.
vi.mock('./worker/connection', () => ({
  connectToWorker() {
    let [log, proposed] = ['', ''];
    const foresee = async (questions) => new Map(questions.map((question) => [question, proposed]));
    const update = (patch) => (log = patch.files.get('log') ?? log);
    async function change(name, text) {
      const edits = new Map([['log', log + text]]);
      worker.calls++;
      proposed = log + text;
      await worker.whileWorking.shift()?.();
      return { ok: true, label: name, edits, notes: [] };
    }
    return { host: { update, change, foresee } };
  },
}));

const log = () => currentModel().files.get('log');
const load = (id, readOnly = false) =>
  loadModel({ id, name: id, readOnly, workspace: newWorkspace(new Map([['log', '>']])) });

beforeEach(() => load('one'));

test('changes asked for together build on each other, one undo step each', async () => {
  await Promise.all([runChange('append', 'a'), runChange('append', 'b')]);
  expect(log()).toBe('>ab');
  undo();
  expect(log()).toBe('>a');
});

test('text typed while the worker is busy is kept', async () => {
  worker.whileWorking.push(() => commitEdits('Type', new Map([['log', '>typed']])));
  await runChange('append', '!');
  expect(log()).toBe('>typed!');
});

test('a change never lands in another model', async () => {
  worker.whileWorking.push(() => load('two'));
  expect(await runChange('append', '!')).toMatchObject({
    ok: false,
    message: expect.stringContaining('closed'),
  });
  expect(log()).toBe('>');
});

test('a preview changes nothing, and is refused once the model has moved on', async () => {
  const outcome = await previewChange('append', '!');
  expect(log()).toBe('>');
  commitEdits('Type', new Map([['log', '>typed']]));
  expect(applyOutcome(outcome).ok).toBe(false);
  expect(log()).toBe('>typed');
});

test('a failure in the worker becomes a refusal, and later changes still work', async () => {
  worker.whileWorking.push(() => Promise.reject(new Error('boom')));
  expect(await runChange('append', 'a')).toEqual({ ok: false, message: 'Nothing was changed. boom' });
  await runChange('append', 'b');
  expect(log()).toBe('>b');
});

test('a read-only model takes no change', async () => {
  load('one', true);
  expect((await runChange('append', '!')).ok).toBe(false);
  commitEdits('Type', new Map([['log', 'typed']]));
  expect(log()).toBe('>');
});

test('a change counts as waiting until it is made', async () => {
  const change = runChange('append', '!');
  expect(hasWaitingChanges()).toBe(true);
  await change;
  expect(hasWaitingChanges()).toBe(false);
});

test.each([
  ['demo', 'prod'],
  ['my lab', 'my lab'],
])('when the cluster demo becomes prod, a model named %s is named %s', (name, renamed) => {
  const [demo, prod] = ['demo', 'prod'].map((cluster) => `classes/cluster/${cluster}/init.yml`);
  loadModel({ id: 'one', name, workspace: newWorkspace(new Map([[demo, '']])) });
  commitModel('Rename', (model) => ({ ...model, files: new Map([[prod, '']]) }));
  expect(useModelStore.getState().name).toBe(renamed);
  undo();
  expect(useModelStore.getState().name).toBe(name);
});

test('flushing waits until each draft is in the model', async () => {
  const unregister = registerDraft(() => void runChange('append', 'draft'));
  await flushDrafts();
  unregister();
  await flushDrafts();
  expect(log()).toBe('>draft');
});

const pause = () => new Promise((resolve) => setTimeout(resolve));

test('a rehearsal changes nothing, and spares the worker only the same change', async () => {
  rehearseChange('append', 'a');
  await pause();
  const { calls } = worker;
  expect(log()).toBe('>');
  await runChange('append', 'a');
  expect([log(), worker.calls]).toEqual(['>a', calls]);

  rehearseChange('append', 'b');
  await pause();
  await runChange('append', 'c');
  expect(log()).toBe('>ac');
});

test.each([
  ['the model has moved on', () => commitEdits('Type', new Map([['log', '>typed']])), '>typed!'],
  ['it failed', () => Promise.reject(new Error('cancelled')), '>!'],
])('a rehearsal is not used where %s', async (_, meanwhile, expected) => {
  worker.whileWorking.push(meanwhile);
  rehearseChange('append', '!');
  await pause();
  await runChange('append', '!');
  expect(log()).toBe(expected);
});

test('a watched question is answered for the commit of a change, and for no other', async () => {
  const answers = [];
  const stops = [watchQuestion('log?'), useModelStore.subscribe(() => answers.push(foreseenAnswer('log?')))];
  await runChange('append', 'a');
  undo();
  for (const stop of stops) stop();
  expect(answers).toEqual(['>a', undefined]);
});
