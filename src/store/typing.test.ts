import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { newWorkspace } from '../transfer/workspace';
import { commitEdits, setOpenModel } from './model-store';
import { afterTyping, noteTyping } from './typing';

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test.each([
  ['the user pauses', () => pass(500)],
  ['the text is committed', () => commitEdits('Type', new Map([['a', 'b']]))],
])('a job waits for typing until %s', async (_, end) => {
  setOpenModel({ id: 'one', name: 'one', workspace: newWorkspace(new Map()) });
  noteTyping();
  const resumed = vi.fn();
  void afterTyping().then(resumed);
  await pass(200);
  expect(resumed).not.toHaveBeenCalled();
  await end();
  await pass(50);
  expect(resumed).toHaveBeenCalled();
});
