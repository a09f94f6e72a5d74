import { currentModel, redo, undo, useModelStore } from './model-store';
import { commitWithAnswers, mostWaitMs, standingQuestions } from './preview-first';
import { changesSettled, onItsWay } from './run-change';
import { withinTime } from './within-time';
import { foreground } from './worker/clients';

interface Control {
  /** Commits the control's typed text. */
  readonly flush: () => Promise<unknown>;
  /** The labels of text that the model has not taken. */
  readonly refused: () => readonly string[];
}

const onScreen = new Set<Control>();
/** By model and control. Refused text outlasts its screen, so a control stays here until it is shown anew. */
const everShown = new Map<string | undefined, Map<string, Control>>();

/** Returns what to call when the control leaves the screen. */
export function registerDraft(key: string, control: Control): () => void {
  const { id } = useModelStore.getState();
  everShown.set(id, (everShown.get(id) ?? new Map<string, Control>()).set(key, control));
  onScreen.add(control);
  return () => onScreen.delete(control);
}

/** The labels of the controls, on any screen, whose text is not in the model. */
export function refusedDrafts(): string[] {
  const controls = everShown.get(useModelStore.getState().id)?.values() ?? [];
  return [...new Set([...controls].flatMap(({ refused }) => refused()))];
}

/** Brings all valid typed text into the model: before a download, an undo or leaving a form. */
export async function flushDrafts(): Promise<void> {
  await Promise.allSettled([...onScreen].map(({ flush }) => flush()));
  await changesSettled();
}

/** Drafts go through the worker, and one that hangs must not keep the model from its user. */
export function flushDraftsInTime(): Promise<void> {
  return withinTime(10_000, flushDrafts());
}

const moves = { past: undo, future: redo };
let lastMove: Promise<unknown> = Promise.resolve();

async function moveWithPreviews(direction: keyof typeof moves): Promise<void> {
  const step = useModelStore.getState()[direction].at(-1);
  const asked =
    step &&
    foreground.request(async (host) => host.answerAfter(step.patch, standingQuestions()), { urgent: true });
  const reply = asked && (await withinTime(mostWaitMs, asked));
  const holds = reply?.model === currentModel() && useModelStore.getState()[direction].at(-1) === step;
  commitWithAnswers(holds ? reply?.value : undefined, moves[direction]);
}

/** Undoes or redoes a step. Where the next key may type into a file, it must not wait for the previews. */
export function moveInHistory(direction: keyof typeof moves, { atOnce = false } = {}): void {
  const move = atOnce ? moves[direction] : () => moveWithPreviews(direction);
  // What is typed but not yet committed is the newest step, so it goes into the history first.
  lastMove = onItsWay(Promise.allSettled([lastMove, flushDrafts()]).then(move));
}

export const undoLastStep = (): void => moveInHistory('past');
export const redoLastStep = (): void => moveInHistory('future');
