import { useModelStore } from './model-store';

const pauseMs = 500;

let last: { readonly time: number; readonly revision: number } | undefined;

/** Call on each key that changes a field, or begins a paste or an undo. */
export function noteTyping(): void {
  last = { time: performance.now(), revision: useModelStore.getState().revision };
}

/** Resolves once what was typed is in the model, or the user has paused. Work before that is likely wasted. */
export async function afterTyping(): Promise<void> {
  while (last?.revision === useModelStore.getState().revision && performance.now() - last.time < pauseMs) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
