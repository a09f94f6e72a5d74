import { create } from 'zustand';
import type { Finding } from '../findings/finding';
import { messageOf } from './message-of';
import { useModelStore } from './model-store';
import { runJob } from './run-job';
import type { Progress } from './worker/protocol';

export interface FindingsState {
  /** From the last check that finished. They stay while the next one runs. */
  readonly findings: readonly Finding[];
  readonly status: 'checking' | 'checked' | 'cancelled' | 'failed';
  /** Whether any check of this model has finished. */
  readonly hasResult: boolean;
  /** Set once a check has taken over a second. */
  readonly progress?: Progress;
  readonly error?: string;
}

const unchecked: FindingsState = { findings: [], status: 'checking', hasResult: false };
const pauseMs = 120;
const slowMs = 1000;

export const useFindings = create<FindingsState>(() => unchecked);

let running: AbortController | undefined;

async function check(signal: AbortSignal): Promise<void> {
  const started = performance.now();
  function onProgress(progress: Progress): void {
    if (performance.now() - started > slowMs) useFindings.setState({ progress });
  }
  try {
    const findings = await runJob('check', undefined, { signal, onProgress });
    useFindings.setState({ findings, status: 'checked', hasResult: true }, true);
  } catch (error) {
    if (!signal.aborted)
      useFindings.setState({ status: 'failed', progress: undefined, error: messageOf(error) });
  }
}

export function checkAgain(): void {
  running?.abort();
  const { signal } = (running = new AbortController());
  useFindings.setState({ status: 'checking', progress: undefined, error: undefined });
  // The pause lets the preview go first, and spares a check for each key that is pressed.
  setTimeout(() => signal.aborted || void check(signal), pauseMs);
}

export function cancelCheck(): void {
  running?.abort();
  useFindings.setState({ status: 'cancelled', progress: undefined });
}

/** Checks the open model now and after each change. Returns what stops that. */
export function watchFindings(): () => void {
  checkAgain();
  const unsubscribe = useModelStore.subscribe((state, before) => {
    if (state.id !== before.id) useFindings.setState(unchecked, true);
    if (state.revision !== before.revision) checkAgain();
  });
  return () => {
    unsubscribe();
    running?.abort();
    useFindings.setState(unchecked, true);
  };
}

/** The findings on the model as it now is, or the last known where the check does not finish. */
export function settledFindings(): Promise<readonly Finding[]> {
  return new Promise((resolve) => {
    const unsubscribe = useFindings.subscribe(settle);
    settle(useFindings.getState());
    function settle({ status, findings }: FindingsState): void {
      if (status === 'checking' && running?.signal.aborted === false) return;
      unsubscribe();
      resolve(findings);
    }
  });
}
