import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { newWorkspace } from '../transfer/workspace';
import { afterHeadStart, giveHeadStart } from './head-start';
import { commitEdits, loadModel } from './model-store';
import { afterTyping, noteTyping } from './typing';

const page = { hidden: false };
let frames, finish;

beforeEach(() => {
  vi.useFakeTimers();
  [frames, page.hidden] = [[], false];
  vi.stubGlobal('document', page);
  vi.stubGlobal('requestAnimationFrame', (callback) => frames.push(callback));
  giveHeadStart(new Promise((resolve) => (finish = resolve)));
});

afterEach(async () => {
  finish();
  await paint();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

async function paint() {
  await pass(1);
  for (const frame of frames.splice(0)) frame();
  await pass(1);
}

function watch(promise) {
  const resumed = vi.fn();
  void promise.then(resumed);
  return resumed;
}

test('other work waits for the urgent work, and then for its frame', async () => {
  const resumed = watch(afterHeadStart());
  await paint();
  finish();
  await pass(10);
  expect(resumed).not.toHaveBeenCalled();
  await paint();
  expect(resumed).toHaveBeenCalled();
});

test('urgent work that does not end holds nothing up for long', async () => {
  const resumed = watch(afterHeadStart());
  await pass(250);
  expect(resumed).toHaveBeenCalled();
});

test('nothing waits in a hidden tab, which may be about to close', async () => {
  page.hidden = true;
  const resumed = watch(afterHeadStart());
  await pass(0);
  expect(resumed).toHaveBeenCalled();
});

test.each([
  ['the user pauses', () => pass(500)],
  ['the text is committed', () => commitEdits('Type', new Map([['a', 'b']]))],
])('a job waits for typing until %s', async (_, end) => {
  loadModel({ id: 'one', name: 'one', workspace: newWorkspace(new Map()) });
  noteTyping();
  const resumed = watch(afterTyping());
  await pass(200);
  expect(resumed).not.toHaveBeenCalled();
  await end();
  await pass(50);
  expect(resumed).toHaveBeenCalled();
});
