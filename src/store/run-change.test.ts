import { beforeEach, expect, test, vi } from 'vitest';
import { newWorkspace } from '../transfer/workspace';
import { flushDrafts, redoLastStep, refusedDrafts, registerDraft, undoLastStep } from './drafts';
import { commitEdits, commitModel, currentModel, setOpenModel, undo, useModelStore } from './model-store';
import { askWithEachChange, broughtAnswer } from './preview-first';
import { applyOutcome, previewChange, runChange, useStepsOnTheirWay } from './run-change';

const worker = vi.hoisted(() => ({ whileWorking: [] }));

// A worker whose one change appends its argument to the file `log`.
vi.mock('./worker/connection', () => ({
  connectToWorker() {
    let log = '';
    const update = (patch) => (log = patch.files.get('log') ?? log);
    async function propose(name, text, questions) {
      const edits = new Map([['log', log + text]]);
      await worker.whileWorking.shift()?.();
      const answers = new Map(questions.map((question) => [question, edits.get('log')]));
      return { outcome: { ok: true, label: name, edits, notes: [] }, answers };
    }
    async function answerAfter(patch, questions) {
      await worker.whileWorking.shift()?.();
      return new Map(questions.map((question) => [question, patch.files.get('log')]));
    }
    return { host: { update, propose, answerAfter } };
  },
}));

const log = () => currentModel().files.get('log');
const load = (id, readOnly = false) =>
  setOpenModel({ id, name: id, readOnly, workspace: newWorkspace(new Map([['log', '>']])) });
const stepsSettled = () => vi.waitFor(() => expect(useStepsOnTheirWay.getState()).toBe(0));

beforeEach(() => load('one'));

test('changes asked for together build on each other, one undo step each', async () => {
  await Promise.all([runChange('append', 'a'), runChange('append', 'b')]);
  expect(log()).toBe('>ab');
  undo();
  expect(log()).toBe('>a');
});

test('a preview gets its answer with the change that it is about, and with no other', async () => {
  const heard = [];
  const stops = [askWithEachChange('log'), useModelStore.subscribe(() => heard.push(broughtAnswer('log')))];
  await runChange('append', 'a');
  undo();
  for (const stop of stops) stop();
  expect(heard).toEqual(['>a', undefined]);
});

test('an undo is on its way from the click until it is in the model', async () => {
  await runChange('append', 'a');
  undoLastStep();
  expect([useStepsOnTheirWay.getState(), log()]).toEqual([1, '>a']);
  await stepsSettled();
  expect(log()).toBe('>');
});

test('undos and redos keep their order, and each brings its own preview', async () => {
  await Promise.all([runChange('append', 'a'), runChange('append', 'b')]);
  const heard = [];
  const stops = [askWithEachChange('log'), useModelStore.subscribe(() => heard.push(broughtAnswer('log')))];
  for (const move of [undoLastStep, undoLastStep, redoLastStep]) move();
  await stepsSettled();
  for (const stop of stops) stop();
  expect([heard, log()]).toEqual([['>a', '>', '>a'], '>a']);
});

test('an undo does not wait for a worker that is stuck on its preview', async () => {
  await runChange('append', 'a');
  let release;
  worker.whileWorking.push(() => new Promise((resolve) => (release = resolve)));
  undoLastStep();
  await stepsSettled();
  expect(log()).toBe('>');
  release();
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
  expect(useStepsOnTheirWay.getState()).toBe(1);
  await change;
  expect(useStepsOnTheirWay.getState()).toBe(0);
});

test.each([
  ['demo', 'prod'],
  ['my lab', 'my lab'],
])('when the cluster demo becomes prod, a model named %s is named %s', (name, renamed) => {
  const [demo, prod] = ['demo', 'prod'].map((cluster) => `classes/cluster/${cluster}/init.yml`);
  setOpenModel({ id: 'one', name, workspace: newWorkspace(new Map([[demo, '']])) });
  commitModel('Rename', (model) => ({ ...model, files: new Map([[prod, '']]) }));
  expect(useModelStore.getState().name).toBe(renamed);
  undo();
  expect(useModelStore.getState().name).toBe(name);
});

test('flushing waits until each draft is in the model', async () => {
  const unregister = registerDraft('field', { flush: () => runChange('append', 'draft'), refused: () => [] });
  await flushDrafts();
  unregister();
  await flushDrafts();
  expect(log()).toBe('>draft');
});

test('refused text is named after its control has left the screen, and only in its own model', () => {
  registerDraft('mtu', { flush() {}, refused: () => ['MTU'] })();
  expect(refusedDrafts()).toEqual(['MTU']);
  load('another');
  expect(refusedDrafts()).toEqual([]);
  load('one');
  registerDraft('mtu', { flush() {}, refused: () => [] })();
  expect(refusedDrafts()).toEqual([]);
});
