import type { Model } from '../project/model';
import { applyPatch, changesNothing, type ModelPatch, patchBetween } from './model-patch';

export interface UndoStep {
  readonly label: string;
  /** In `past` it undoes the step; in `future` it does it again. */
  readonly patch: ModelPatch;
  readonly burst?: Burst;
}

/** Edits with one key that follow each other closely, such as typing, make one step. */
export interface Burst {
  readonly key: string;
  readonly time: number;
}

export interface History {
  readonly model: Model;
  readonly past: readonly UndoStep[];
  readonly future: readonly UndoStep[];
}

/** @internal */
export const mostSteps = 500;
const burstGapMs = 1500;

/** Returns the same history where `model` is no different. */
export function record(history: History, label: string, model: Model, burst?: Burst): History {
  const patch = patchBetween(model, history.model);
  if (changesNothing(patch, model)) return history;
  const last = history.past.at(-1);
  const continues =
    burst &&
    last?.burst?.key === burst.key &&
    burst.time - last.burst.time < burstGapMs &&
    history.future.length === 0;
  if (!continues) {
    return { model, past: [...history.past, { label, patch, burst }].slice(-mostSteps), future: [] };
  }
  const joined = patchBetween(model, applyPatch(history.model, last.patch));
  const steps = changesNothing(joined, model) ? [] : [{ label, patch: joined, burst }];
  return { model, past: [...history.past.slice(0, -1), ...steps], future: [] };
}

export function stepBack(history: History): History {
  const step = history.past.at(-1);
  if (!step) return history;
  const model = applyPatch(history.model, step.patch);
  const opposite = { label: step.label, patch: patchBetween(model, history.model) };
  return { model, past: history.past.slice(0, -1), future: [...history.future, opposite] };
}

/** Takes back the latest steps, for as long as they are of one burst. They cannot be redone. */
export function withoutBurst(history: History, key: string): History {
  if (history.past.at(-1)?.burst?.key !== key) return history;
  return withoutBurst({ ...stepBack(history), future: [] }, key);
}

export function stepForward(history: History): History {
  return mirrored(stepBack(mirrored(history)));
}

function mirrored({ model, past, future }: History): History {
  return { model, past: future, future: past };
}
