import { changesSettled } from './run-change';

type Flush = () => unknown;

const drafts = new Set<Flush>();

/** Registers what commits a control's typed text. Returns what unregisters it. */
export function registerDraft(flush: Flush): () => void {
  drafts.add(flush);
  return () => drafts.delete(flush);
}

/** Brings all valid typed text into the model: before a download, an undo or leaving a form. */
export async function flushDrafts(): Promise<void> {
  await Promise.allSettled([...drafts].map(async (flush) => flush()));
  await changesSettled();
}
