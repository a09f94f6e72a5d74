import { changesSettled } from './run-change';

interface Control {
  readonly flush: () => unknown;
  readonly refused: () => readonly string[];
}

const controls = new Set<Control>();

/**
 * Registers what commits a control's typed text, and what gives the labels of text that the model has
 * not taken. Returns what unregisters them.
 */
export function registerDraft(flush: Control['flush'], refused: Control['refused'] = () => []): () => void {
  const control = { flush, refused };
  controls.add(control);
  return () => controls.delete(control);
}

/** The labels of the controls on screen whose text is not in the model. */
export function refusedDrafts(): string[] {
  return [...controls].flatMap(({ refused }) => refused());
}

/** Brings all valid typed text into the model: before a download, an undo or leaving a form. */
export async function flushDrafts(): Promise<void> {
  await Promise.allSettled([...controls].map(async ({ flush }) => flush()));
  await changesSettled();
}
