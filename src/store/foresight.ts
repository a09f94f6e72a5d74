// A change comes back with the answers that the preview will want about the changed model. That saves a
// second trip to the worker, and the form and the preview change in one frame.

/** By question, which is a query's name and arguments as JSON. */
export type Foreseen = ReadonlyMap<string, unknown>;

const watched: string[] = [];
let current: Foreseen | undefined;

/** Has each change answer this question too. Returns what ends that. */
export function watchQuestion(question: string): () => void {
  watched.push(question);
  return () => void watched.splice(watched.indexOf(question), 1);
}

export function watchedQuestions(): string[] {
  return [...new Set(watched)];
}

/** Offers the answers to the store's listeners while their change is committed. */
export function commitWith(answers: Foreseen | undefined, commit: () => void): void {
  current = answers;
  try {
    commit();
  } finally {
    current = undefined;
  }
}

export function foreseenAnswer(question: string): unknown {
  return current?.get(question);
}
