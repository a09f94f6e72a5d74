import { create } from 'zustand';
import type { Note, Outcome } from '../edit/outcome';

interface Request {
  readonly label: string;
  readonly notes: readonly Note[];
  readonly answer: (agrees: boolean) => void;
}

/** The change that waits for the user's word. */
export const useConsentRequest = create<Request | undefined>(() => undefined);

/** Resolves to the outcome once the user agrees to what it asks, and else to a refusal. */
export async function withConsent(outcome: Outcome): Promise<Outcome> {
  const notes = outcome.ok ? outcome.notes.filter(({ needsConsent }) => needsConsent) : [];
  if (!outcome.ok || notes.length === 0) return outcome;
  const agrees = await new Promise<boolean>((answer) =>
    useConsentRequest.setState({ label: outcome.label, notes, answer }, true),
  );
  useConsentRequest.setState(undefined, true);
  if (!agrees) return { ok: false, message: 'Nothing was changed.', isDeclined: true };
  // The store knows an outcome by its identity. What was agreed to is not said again.
  return Object.assign(outcome, { notes: outcome.notes.filter((note) => !notes.includes(note)) });
}
