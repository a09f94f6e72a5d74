import type { Remote } from 'comlink';
import { create } from 'zustand';
import { type Model, modelOf } from '../../project/model';
import { patchBetween } from '../model-patch';
import { useModelStore } from '../model-store';
import type { Connect, Connection } from './connection';
import type { Host } from './host';

export interface Reply<T> {
  readonly value: T;
  /** The model that the worker held when it answered. */
  readonly model: Model;
  readonly revision: number;
}

export interface RequestOptions {
  /** Goes before the ordinary requests that are waiting. */
  readonly urgent?: boolean;
  /** Drops the request if it has not been sent yet. */
  readonly signal?: AbortSignal;
}

interface Request extends RequestOptions {
  readonly send: (host: Remote<Host>) => Promise<unknown>;
  readonly resolve: (reply: Reply<unknown>) => void;
  readonly reject: (error: unknown) => void;
  hasCrashed?: boolean;
}

const noModel = modelOf(new Map());
const slowMs = 1000;

/**
 * The page's side of one worker. It keeps one request in flight, brings the worker's model up to
 * date before each, and starts a new worker after a crash.
 */
export class WorkerClient {
  /** Whether the worker has been busy for over a second. */
  readonly useIsSlow = create<boolean>(() => false);

  #connection: Connection | undefined;
  #sent = noModel;
  #waiting: Request[] = [];
  #inFlight: Request | undefined;
  #slowTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly connect: Connect) {}

  request<T>(send: (host: Remote<Host>) => Promise<T>, options?: RequestOptions): Promise<Reply<T>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...options, send, resolve: resolve as Request['resolve'], reject });
      // An urgent one does not wait for the page to render. The others wait in case one follows in this turn.
      if (options?.urgent) this.#sendNext();
      else queueMicrotask(() => this.#sendNext());
    });
  }

  /** Stops the worker in the middle of its work, and fails what is waiting for it. */
  cancel(): void {
    const requests = [this.#inFlight, ...this.#waiting.splice(0)];
    this.#disconnect();
    for (const request of requests) request?.reject(new Error('The work was cancelled.'));
  }

  #sendNext(): void {
    if (this.#inFlight) return;
    const request = this.#takeNext();
    if (!request) return;
    this.#inFlight = request;
    this.#slowTimer = setTimeout(() => this.useIsSlow.setState(true, true), slowMs);
    this.#send(request)
      .then(request.resolve, request.reject)
      .finally(() => {
        if (this.#inFlight !== request) return;
        this.#rest();
        this.#sendNext();
      });
  }

  #takeNext(): Request | undefined {
    for (const { signal, reject } of this.#waiting) if (signal?.aborted) reject(signal.reason);
    this.#waiting = this.#waiting.filter(({ signal }) => !signal?.aborted);
    const firstUrgent = this.#waiting.findIndex(({ urgent }) => urgent);
    return this.#waiting.splice(Math.max(firstUrgent, 0), 1)[0];
  }

  async #send(request: Request): Promise<Reply<unknown>> {
    const { host } = (this.#connection ??= this.connect((reason) => this.#recover(reason)));
    const { workspace, revision } = useModelStore.getState();
    const model = workspace?.model ?? noModel;
    if (model !== this.#sent) void host.update(patchBetween(this.#sent, model));
    this.#sent = model;
    return { value: await request.send(host), model, revision };
  }

  /** Tries the interrupted request once more, since it may itself be the cause. */
  #recover(reason: string): void {
    const request = this.#inFlight;
    this.#disconnect();
    if (request?.hasCrashed) request.reject(new Error(`The background worker failed: ${reason}`));
    else if (request) this.#waiting.unshift({ ...request, hasCrashed: true });
    this.#sendNext();
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#sent = noModel;
    this.#rest();
  }

  #rest(): void {
    this.#inFlight = undefined;
    clearTimeout(this.#slowTimer);
    this.useIsSlow.setState(false, true);
  }
}
