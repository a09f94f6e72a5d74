import { type Remote, wrap } from 'comlink';
import type { SourceReader } from './reader.worker';

/** Gives the work a worker of its own, whose end frees the memory. Once it is aborted, no answer comes. */
export async function withReader<Result>(
  work: (reader: Remote<SourceReader>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  signal?.addEventListener('abort', () => worker.terminate());
  const crash = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('The reader stopped. Reload the page and try again.'));
  });
  return Promise.race([work(wrap<SourceReader>(worker)), crash]).finally(() => worker.terminate());
}
