import { useEffect, useRef, useState } from 'react';
import type { FileEdits } from '../../reclass/files';
import { messageOf } from '../../store/message-of';
import { runJob } from '../../store/run-job';
import type { Progress } from '../../store/worker/protocol';
import type { ModelDiff } from '../../views/diff/model-diff';

type DiffState =
  | { readonly status: 'running'; readonly progress?: Progress }
  | { readonly status: 'done'; readonly diff: ModelDiff }
  | { readonly status: 'cancelled' }
  | { readonly status: 'failed'; readonly error: string };

export interface DiffJob {
  readonly state: DiffState;
  readonly cancel: () => void;
  readonly restart: () => void;
}

/** Works out the effect in the background, and again whenever the edits change. */
export function useModelDiff(backwards: FileEdits, revealSecrets: boolean): DiffJob {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<DiffState>({ status: 'running' });
  const running = useRef<AbortController>(undefined);

  useEffect(() => {
    if (backwards.size === 0) return;
    const job = (running.current = new AbortController());
    const { signal } = job;
    const onProgress = (progress: Progress): void => setState({ status: 'running', progress });
    runJob('diff', { backwards: [...backwards], revealSecrets }, { signal, onProgress }).then(
      (diff) => signal.aborted || setState({ status: 'done', diff }),
      (error: unknown) => signal.aborted || setState({ status: 'failed', error: messageOf(error) }),
    );
    return () => {
      job.abort();
      setState({ status: 'running' });
    };
  }, [backwards, revealSecrets, attempt]);

  function cancel(): void {
    running.current?.abort();
    setState({ status: 'cancelled' });
  }
  return { state, cancel, restart: () => setAttempt(attempt + 1) };
}
