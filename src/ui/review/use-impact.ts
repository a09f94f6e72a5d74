import { useEffect, useRef, useState } from 'react';
import type { FileEdits } from '../../reclass/files';
import { messageOf } from '../../store/message-of';
import { runJob } from '../../store/run-job';
import type { Progress } from '../../store/worker/protocol';
import type { Impact } from '../../views/impact/impact';

export type ImpactState =
  | { readonly status: 'running'; readonly progress?: Progress }
  | { readonly status: 'done'; readonly impact: Impact }
  | { readonly status: 'cancelled' }
  | { readonly status: 'failed'; readonly error: string };

export interface ImpactJob {
  readonly state: ImpactState;
  readonly cancel: () => void;
  readonly restart: () => void;
}

/** Works out the effect in the background, and again whenever the edits change. */
export function useImpact(backwards: FileEdits, revealSecrets: boolean): ImpactJob {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<ImpactState>({ status: 'running' });
  const running = useRef<AbortController>(undefined);

  useEffect(() => {
    if (backwards.size === 0) return;
    const job = (running.current = new AbortController());
    const { signal } = job;
    const onProgress = (progress: Progress): void => setState({ status: 'running', progress });
    runJob('impact', { backwards: [...backwards], revealSecrets }, { signal, onProgress }).then(
      (impact) => signal.aborted || setState({ status: 'done', impact }),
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
