// What lets the preview of an edit reach the screen before anything else that follows from the edit.

/** The longest that other work gives way. A hidden page paints nothing, and a preview may be slow. */
export const mostWaitMs = 50;

/** A query and its arguments, as JSON. */
export type Question = string;

/** What the previews on screen ask. Two may ask the same. */
const standing = new Set<{ readonly question: Question }>();
let brought: ReadonlyMap<Question, unknown> | undefined;
let awaited: Promise<unknown> = Promise.resolve();

/** Has each change bring the answer along, which saves a trip to the worker. Returns what ends that. */
export function askWithEachChange(question: Question): () => void {
  const entry = { question };
  standing.add(entry);
  return () => standing.delete(entry);
}

export function standingQuestions(): Question[] {
  return [...new Set([...standing].map(({ question }) => question))];
}

/** Offers the answers to those who ask as they hear of the commit. */
export function commitWithAnswers(answers: typeof brought, commit: () => void): void {
  brought = answers;
  try {
    commit();
  } finally {
    brought = undefined;
  }
}

export function broughtAnswer(question: Question): unknown {
  return brought?.get(question);
}

export function awaitPreview(shown: Promise<unknown>): void {
  awaited = shown;
}

/** Resolves once the preview of the latest edit is painted. */
export function afterPreview(): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, mostWaitMs);
    // The preview may be the next to hear of the edit.
    queueMicrotask(() => void awaited.then(() => requestAnimationFrame(() => setTimeout(resolve))));
  });
}
