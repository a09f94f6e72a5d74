import { type Note, Refusal } from '../edit/outcome';

/** An answer to something that the user typed, or why there is none. */
export type Attempt<T> =
  | { readonly value: T; readonly refusal?: undefined }
  | { readonly value?: undefined; readonly refusal: Note };

export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: { message: error.message, place: error.place } };
    throw error;
  }
}
