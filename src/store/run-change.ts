import type { Model } from '../cluster/model';
import type { Outcome, Refused } from '../cluster/outcome';
import { applyEdits } from '../reclass/files';
import { commitWith, type Foreseen, watchedQuestions } from './foresight';
import { giveHeadStart } from './head-start';
import { messageOf } from './message-of';
import { commitModel, type CommitOptions, currentModel, useModelStore } from './model-store';
import type { Reply } from './worker/client';
import { foreground } from './worker/clients';
import type { ChangeArgs, ChangeName } from './worker/protocol';

interface WorkedOut {
  readonly outcome: Outcome;
  readonly foreseen: Foreseen | undefined;
}

interface Rehearsal {
  readonly call: string;
  readonly reply: Promise<Reply<WorkedOut>>;
  readonly stop: AbortController;
}

const workedOut = new WeakMap<Outcome, { base: Model; foreseen: Foreseen | undefined }>();
let lastChange: Promise<unknown> = Promise.resolve();
let waiting = 0;
let rehearsal: Rehearsal | undefined;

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
  giveHeadStart(result);
  return result;
}

function askWorker(name: ChangeName, args: unknown, signal?: AbortSignal): Promise<Reply<WorkedOut>> {
  return foreground.request(
    async (host) => {
      const questions = watchedQuestions();
      const [outcome, foreseen] = await Promise.all([
        host.change(name, args),
        questions.length > 0 ? host.foresee(questions) : undefined,
      ]);
      return { outcome, foreseen };
    },
    { urgent: true, signal },
  );
}

/** Ends the rehearsal, and gives its reply if it was of this very change. */
function takeRehearsal(call: string): Rehearsal['reply'] | undefined {
  const taken = rehearsal;
  rehearsal = undefined;
  if (taken?.call === call) return taken.reply;
  taken?.stop.abort();
  return undefined;
}

async function workOut(name: ChangeName, args: unknown, modelId: string | undefined): Promise<Outcome> {
  for (;;) {
    if (useModelStore.getState().id !== modelId)
      return refusal('The model was closed before the change was made.');
    const rehearsed = rehearsal && takeRehearsal(JSON.stringify([name, args]));
    const { value, model } = await (rehearsed ?? askWorker(name, args));
    // Typing in a file does not wait for the worker, so the model may have moved on.
    if (model === (currentModel() ?? model)) {
      workedOut.set(value.outcome, { base: model, foreseen: value.foreseen });
      return value.outcome;
    }
  }
}

/** Starts on a quick change that the user is still typing, so that it is ready when it is made. */
export function rehearseChange<N extends ChangeName>(name: N, args: ChangeArgs<N>): void {
  rehearsal?.stop.abort();
  const stop = new AbortController();
  const reply = askWorker(name, args, stop.signal);
  rehearsal = { call: JSON.stringify([name, args]), reply, stop };
  // The change gets a try of its own, and reports its own failure.
  reply.catch(() => {
    if (rehearsal?.reply === reply) rehearsal = undefined;
  });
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
  const { base, foreseen } = workedOut.get(outcome) ?? {};
  if (base && base !== currentModel()) return refusal('The model changed in the meantime. Try again.');
  const { label, edits, cluster } = outcome;
  const update = (model: Model): Model => ({
    ...model,
    files: applyEdits(model.files, edits),
    cluster: cluster ?? model.cluster,
  });
  commitWith(foreseen, () => commitModel(label, update, options));
  return outcome;
}

/** Makes a change, as one undo step. It never rejects: a failure is a refusal. */
export function runChange<N extends ChangeName>(
  name: N,
  args: ChangeArgs<N>,
  options?: CommitOptions,
): Promise<Outcome> {
  const { id } = useModelStore.getState();
  return inTurn(async () => applyOutcome(await workOut(name, args, id), options));
}

export function hasWaitingChanges(): boolean {
  return waiting > 0;
}

/** Resolves once every change asked for so far has been made or refused. */
export async function changesSettled(): Promise<void> {
  await lastChange;
}
