import { startTransition, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { messageOf } from './message-of';
import { currentModel, useModelStore } from './model-store';
import {
  afterPreview,
  askWithEachChange,
  awaitPreview,
  broughtAnswer,
  commitWithAnswers,
  mostWaitMs,
} from './preview-first';
import { withinTime } from './within-time';
import type { Reply, RequestOptions } from './worker/client';
import { foreground } from './worker/clients';
import type { QueryArgs, QueryName, QueryResult } from './worker/protocol';

function request(name: QueryName, args: unknown, options?: RequestOptions): Promise<Reply<unknown>> {
  return foreground.request(async (host) => host.query(name, args), options);
}

/** Asks once, about the model as it is when the worker gets to it. */
export async function askWorker<N extends QueryName>(
  name: N,
  args: QueryArgs<N>,
  options?: RequestOptions,
): Promise<QueryResult<N>> {
  return (await request(name, args, options)).value as QueryResult<N>;
}

/** Holds back a step that will raise a question until the answer is there, so that both show in one frame. */
export async function withAnswer<N extends QueryName>(
  name: N,
  args: QueryArgs<N>,
  step: () => void,
): Promise<void> {
  const reply = await withinTime(mostWaitMs, request(name, args, { urgent: true }));
  const holds = reply !== undefined && reply.model === currentModel();
  commitWithAnswers(holds ? new Map([[JSON.stringify({ name, args }), reply.value]]) : undefined, () =>
    flushSync(step),
  );
}

export interface QueryOptions {
  readonly enabled?: boolean;
  readonly urgent?: boolean;
  /** After the arguments change, keeps the old answer until the new one comes. */
  readonly keepPrevious?: boolean;
}

export interface QueryState<T> {
  /** The latest answer. It stays while the next is on its way. */
  readonly data: T | undefined;
  readonly error: string | undefined;
  /** The revision of the model that was asked, or -1 before the first answer. */
  readonly revision: number;
  /** Whether this answers the present arguments. */
  readonly isCurrent: boolean;
}

interface Answer {
  readonly modelId: string | undefined;
  readonly question: string;
  readonly revision: number;
  readonly data?: unknown;
  readonly error?: string;
}

/** Asks again whenever the model or the arguments change. The arguments are compared as JSON. */
export function useQuery<N extends QueryName>(
  name: N,
  args: QueryArgs<N>,
  { enabled = true, urgent = false, keepPrevious = false }: QueryOptions = {},
): QueryState<QueryResult<N>> {
  const modelId = useModelStore((state) => state.id);
  const question = JSON.stringify({ name, args });
  const [answer, setAnswer] = useState<Answer>();

  // It listens to the store itself, so that an edit is not held up by a render of every asker.
  useEffect(() => {
    if (!enabled) return;
    const asked = JSON.parse(question) as { name: QueryName; args: unknown };
    let outdated = new AbortController();
    function askNow(signal: AbortSignal): void {
      function show(reply: Omit<Answer, 'modelId' | 'question'>): void {
        if (signal.aborted) return;
        // At once, or a frame may be painted without it.
        if (urgent) flushSync(() => setAnswer({ modelId, question, ...reply }));
        else startTransition(() => setAnswer({ modelId, question, ...reply }));
      }
      const value = broughtAnswer(question);
      const reply =
        value === undefined
          ? request(asked.name, asked.args, { signal, urgent })
          : Promise.resolve({ value, revision: useModelStore.getState().revision });
      const shown = reply.then(
        ({ revision, value }) => show({ revision, data: value }),
        (error: unknown) => show({ revision: useModelStore.getState().revision, error: messageOf(error) }),
      );
      if (urgent) awaitPreview(shown);
    }
    askNow(outdated.signal);
    const stopAsking = urgent ? askWithEachChange(question) : undefined;
    const unsubscribe = useModelStore.subscribe((state, before) => {
      if (state.revision === before.revision) return;
      outdated.abort();
      if (state.id !== modelId) return;
      const { signal } = (outdated = new AbortController());
      if (urgent) askNow(signal);
      else void afterPreview().then(() => askNow(signal));
    });
    return () => {
      unsubscribe();
      stopAsking?.();
      outdated.abort();
    };
  }, [enabled, modelId, question, urgent]);

  const isSameQuestion = answer?.question === question;
  const shown = answer?.modelId === modelId && (isSameQuestion || keepPrevious) ? answer : undefined;
  return {
    data: shown?.data as QueryResult<N> | undefined,
    error: shown?.error,
    revision: shown?.revision ?? -1,
    isCurrent: isSameQuestion,
  };
}
