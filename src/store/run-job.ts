import { afterTyping } from './typing';
import { background } from './worker/clients';
import type { JobArgs, JobName, JobResult, Progress } from './worker/protocol';

export interface JobOptions {
  /** Cancels the job, which then rejects. */
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

let lastJobId = 0;

/** Runs a job in the background worker, on the model as it is when the job starts. */
export async function runJob<N extends JobName>(
  name: N,
  args: JobArgs<N>,
  { signal, onProgress }: JobOptions,
): Promise<JobResult<N>> {
  const id = ++lastJobId;
  try {
    for (;;) {
      await afterTyping();
      const { value: slice } = await background.request(async (host) => host.continueJob(id, name, args), {
        signal,
      });

      signal.throwIfAborted();
      if (slice.done) return slice.result as JobResult<N>;
      onProgress?.(slice.progress);
    }
  } finally {
    // A worker that fails here has lost the job already.
    background.request((host) => host.endJob(id)).catch(() => undefined);
  }
}
