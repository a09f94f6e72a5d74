import type { Outcome, Refused } from '../edit/outcome';
import type { Model } from '../project/model';
import { applyEdits } from '../reclass/files';
import { withConsent } from './consent';
import { messageOf } from './message-of';
import { commitModel, type CommitOptions, currentModel, useModelStore } from './model-store';
import { foreground } from './worker/clients';
import type { ChangeArgs, ChangeName } from './worker/protocol';

/** The model that each outcome was worked out on. */
const bases = new WeakMap<Outcome, Model>();
let lastChange: Promise<unknown> = Promise.resolve();
let waiting = 0;

function refusal(message: string): Refused {
  return { ok: false, message };
}

/** Changes go one at a time, so that each sees the result of the one before. */
function inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
  waiting++;
  const result = lastChange
    .then(work)
    .catch((error: unknown) => refusal(`Nothing was changed. ${messageOf(error)}`))
    .finally(() => waiting--);
  lastChange = result;
  return result;
}

async function workOut(name: ChangeName, args: unknown, modelId: string | undefined): Promise<Outcome> {
  for (;;) {
    if (useModelStore.getState().id !== modelId)
      return refusal('The model was closed before the change was made.');
    const { value, model } = await foreground.request(
      async (host): Promise<Outcome> => host.change(name, args),
      { urgent: true },
    );
    // Typing in a file does not wait for the worker, so the model may have moved on.
    if (model === (currentModel() ?? model)) {
      bases.set(value, model);
      return value;
    }
  }
}

/** Works a change out without making it. */
export function previewChange<N extends ChangeName>(name: N, args: ChangeArgs<N>): Promise<Outcome> {
  const { id } = useModelStore.getState();
  return inTurn(() => workOut(name, args, id));
}

/** Makes a change that was previewed, as one undo step. */
export function applyOutcome(outcome: Outcome, options?: CommitOptions): Outcome {
  if (!outcome.ok) return outcome;
  if (useModelStore.getState().readOnly) return refusal('This model is read-only here.');
  const base = bases.get(outcome);
  if (base && base !== currentModel()) return refusal('The model changed in the meantime. Try again.');
  const { label, edits, cluster, tables } = outcome;
  const update = (model: Model): Model => ({
    ...model,
    ...tables,
    files: applyEdits(model.files, edits),
    cluster: cluster ?? model.cluster,
  });
  commitModel(label, update, options);
  return outcome;
}

/** Makes a change, as one undo step. It never rejects: a failure is a refusal. */
export function runChange<N extends ChangeName>(
  name: N,
  args: ChangeArgs<N>,
  options?: CommitOptions,
): Promise<Outcome> {
  const { id } = useModelStore.getState();
  return inTurn(async () => applyOutcome(await withConsent(await workOut(name, args, id)), options));
}

export function hasWaitingChanges(): boolean {
  return waiting > 0;
}

/** Resolves once every change asked for so far has been made or refused. */
export async function changesSettled(): Promise<void> {
  await lastChange;
}
