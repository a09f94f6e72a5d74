import { create } from 'zustand';
import type { Outcome, Refused } from '../edit/outcome';
import type { Model } from '../project/model';
import { applyEdits } from '../reclass/files';
import { withConsent } from './consent';
import { messageOf } from './message-of';
import { commitModel, type CommitOptions, currentModel, useModelStore } from './model-store';
import { commitWithAnswers, type Question, standingQuestions } from './preview-first';
import { foreground } from './worker/clients';
import type { Proposal } from './worker/host';
import type { ChangeArgs, ChangeName } from './worker/protocol';

/** The model that each outcome was worked out on, and what the previews will show once it is made. */
const bases = new WeakMap<Outcome, { model: Model; answers: ReadonlyMap<Question, unknown> }>();
let lastChange: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** How many changes, undos and redos have been asked for, and are not yet in the model. */
export const useStepsOnTheirWay = create<number>(() => 0);

export function onItsWay<Result>(step: Promise<Result>): Promise<Result> {
  useStepsOnTheirWay.setState((count) => count + 1, true);
  return step.finally(() => useStepsOnTheirWay.setState((count) => count - 1, true));
}

function refusal(message: string): Refused {
  return { ok: false, message };
}

/** Changes go one at a time, so that each sees the result of the one before. */
function inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
  // At once where it can, so that the worker does not wait for the page to render.
  const started = waiting++ === 0 ? work() : lastChange.then(work);
  const result = started
    .catch((error: unknown) => refusal(`Nothing was changed. ${messageOf(error)}`))
    .finally(() => waiting--);
  lastChange = result;
  return result;
}

async function workOut(
  name: ChangeName,
  args: unknown,
  modelId: string | undefined,
  questions: readonly Question[] = [],
): Promise<Outcome> {
  for (;;) {
    if (useModelStore.getState().id !== modelId)
      return refusal('The model was closed before the change was made.');
    const { value, model } = await foreground.request(
      async (host): Promise<Proposal> => host.propose(name, args, questions),
      { urgent: true },
    );
    // Typing in a file does not wait for the worker, so the model may have moved on.
    if (model === (currentModel() ?? model)) {
      bases.set(value.outcome, { model, answers: value.answers });
      return value.outcome;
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
  if (base && base.model !== currentModel()) return refusal('The model changed in the meantime. Try again.');
  const { label, edits, cluster, tables } = outcome;
  const update = (model: Model): Model => ({
    ...model,
    ...tables,
    files: applyEdits(model.files, edits),
    cluster: cluster ?? model.cluster,
  });
  commitWithAnswers(base?.answers, () => commitModel(label, update, options));
  return outcome;
}

/** Makes a change, as one undo step. It never rejects: a failure is a refusal. */
export function runChange<N extends ChangeName>(
  name: N,
  args: ChangeArgs<N>,
  options?: CommitOptions,
): Promise<Outcome> {
  const { id } = useModelStore.getState();
  return onItsWay(
    inTurn(async () =>
      applyOutcome(await withConsent(await workOut(name, args, id, standingQuestions())), options),
    ),
  );
}

/** Resolves once every change asked for so far has been made or refused. */
export async function changesSettled(): Promise<void> {
  await lastChange;
}
