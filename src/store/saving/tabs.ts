// How tabs learn of one another. This is courtesy only: what keeps two from writing the same model
// is the `writer` in its header, which each save checks within its transaction.
import { bytesToHex, randomBytes } from '@noble/hashes/utils';

// Without locks, a tab that is too busy to answer looks like one that has closed. A mark tells them apart,
// unless the browser was killed. Where storage is denied there is no mark.

const keyOf = (id: string): string => `cluster-model-editor editing ${id}`;

function tryStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

function isMarkedBy(tab: string, id: string): boolean {
  return tryStorage((storage) => storage.getItem(keyOf(id))) === tab;
}

/** Marks a model as edited by a tab until that closes. Returns what takes the mark away sooner. */
function markEditing(tab: string, id: string): () => void {
  const mark = (): void => tryStorage((storage) => storage.setItem(keyOf(id), tab));
  const unmark = (): void => {
    if (isMarkedBy(tab, id)) tryStorage((storage) => storage.removeItem(keyOf(id)));
  };
  const listening = new AbortController();
  (globalThis as Partial<typeof globalThis>).addEventListener?.('pagehide', unmark, {
    signal: listening.signal,
  });
  mark();
  return () => {
    listening.abort();
    unmark();
  };
}

/** crypto.randomUUID is missing over plain HTTP. */
export function newId(): string {
  return bytesToHex(randomBytes(8));
}

export const thisTab = newId();

interface Message {
  readonly type: 'changed' | 'who-edits' | 'i-edit' | 'hand-over' | 'handed-over';
  readonly id: string;
}

const channel = new BroadcastChannel('cluster-model-editor');

export function tellOtherTabs(type: Message['type'], id: string): void {
  channel.postMessage({ type, id } satisfies Message);
}

/** Returns what stops the listening. */
export function onMessage(type: Message['type'], listener: (id: string) => void): () => void {
  const hear = ({ data }: MessageEvent<Message>): void => void (data.type === type && listener(data.id));
  channel.addEventListener('message', hear);
  return () => channel.removeEventListener('message', hear);
}

/** Whether another tab answers in time. */
function ask(question: Message['type'], answer: Message['type'], id: string, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, ms, false);
    const stop = onMessage(answer, (about) => about === id && finish(true));
    function finish(isAnswered: boolean): void {
      clearTimeout(timer);
      stop();
      resolve(isAnswered);
    }
    tellOtherTabs(question, id);
  });
}

/** Like crypto.randomUUID, locks need a secure context. They speak even for a tab that is frozen. */
const locks = (): LockManager | undefined => (globalThis.navigator as Partial<Navigator> | undefined)?.locks;

/** Lets other tabs see that this one edits the model. Returns what ends that. */
export function announceEditing(id: string): () => void {
  const stopAnswering = onMessage('who-edits', (about) => about === id && tellOtherTabs('i-edit', id));
  const unmark = locks() ? undefined : markEditing(thisTab, id);
  let unlock: () => void;
  const ended = new Promise<void>((resolve) => (unlock = resolve));
  // A browser that denies storage denies locks too, and then no other tab can have the model.
  locks()
    ?.request(`${id} ${thisTab}`, () => ended)
    .catch(() => undefined);
  return () => {
    stopAnswering();
    unmark?.();
    unlock();
  };
}

export async function isEditedBy(tab: string, id: string): Promise<boolean> {
  if (tab === thisTab) return false;
  const manager = locks();
  if (!manager) return ask('who-edits', 'i-edit', id, isMarkedBy(tab, id) ? 10_000 : 1000);
  // After a reload, the lock of the page before may take a moment to go.
  const signal = AbortSignal.timeout(500);
  return manager
    .request(`${id} ${tab}`, { signal }, () => false)
    .catch(async () => {
      const { held = [] } = await manager.query();
      return held.some(({ name }) => name === `${id} ${tab}`);
    });
}

/** Gives the tab that edits the model some time to save its last edits. */
export async function requestHandOver(id: string): Promise<void> {
  await ask('hand-over', 'handed-over', id, 4000);
}
