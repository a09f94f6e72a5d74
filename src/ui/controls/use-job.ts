import { useEffect, useRef, useState } from 'react';
import { flushDrafts } from '../../store/drafts';
import { messageOf } from '../../store/message-of';
import { runJob } from '../../store/run-job';
import type { JobArgs, JobName, JobResult, Progress } from '../../store/worker/protocol';

type JobState<Result> =
  | { readonly status: 'running'; readonly progress?: Progress }
  | { readonly status: 'done'; readonly result: Result }
  | { readonly status: 'cancelled' }
  | { readonly status: 'failed'; readonly error: string };

export interface BackgroundJob<Result> {
  readonly state: JobState<Result>;
  readonly cancel: () => void;
  readonly restart: () => void;
}

/** Runs a job on the model with all that has been typed, and again whenever `args` is another object. */
export function useJob<N extends JobName>(
  name: N,
  args: JobArgs<N>,
  { enabled = true } = {},
): BackgroundJob<JobResult<N>> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<JobState<JobResult<N>>>({ status: 'running' });
  const running = useRef<AbortController>(undefined);

  useEffect(() => {
    if (!enabled) return;
    const job = (running.current = new AbortController());
    const { signal } = job;
    const onProgress = (progress: Progress): void => setState({ status: 'running', progress });
    flushDrafts()
      .then(() => runJob(name, args, { signal, onProgress }))
      .then(
        (result) => signal.aborted || setState({ status: 'done', result }),
        (error: unknown) => signal.aborted || setState({ status: 'failed', error: messageOf(error) }),
      );
    return () => {
      job.abort();
      setState({ status: 'running' });
    };
  }, [name, args, enabled, attempt]);

  function cancel(): void {
    running.current?.abort();
    setState({ status: 'cancelled' });
  }

  return { state, cancel, restart: () => setAttempt(attempt + 1) };
}
