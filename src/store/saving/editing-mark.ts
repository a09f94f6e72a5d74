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

export function isMarkedBy(tab: string, id: string): boolean {
  return tryStorage((storage) => storage.getItem(keyOf(id))) === tab;
}

/** Marks a model as edited by a tab until that closes. Returns what takes the mark away sooner. */
export function markEditing(tab: string, id: string): () => void {
  const mark = (): void => tryStorage((storage) => storage.setItem(keyOf(id), tab));
  const unmark = (): void => {
    if (isMarkedBy(tab, id)) tryStorage((storage) => storage.removeItem(keyOf(id)));
  };
  const listening = new AbortController();
  globalThis.addEventListener?.('pagehide', unmark, { signal: listening.signal });
  mark();
  return () => {
    listening.abort();
    unmark();
  };
}
