import { type Remote, wrap } from 'comlink';
import type { Host } from './host';

export interface Connection {
  readonly host: Remote<Host>;
  readonly close: () => void;
}

export type Connect = (onCrash: (reason: string) => void) => Connection;

export const connectToWorker: Connect = (onCrash) => {
  const worker = new Worker(new URL('./core.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onCrash(event.message || 'it could not be started');
  });
  return { host: wrap<Host>(worker), close: () => worker.terminate() };
};
