/** What is wrong with a value. `at` names the row and the cell, as in `2.key`, or is empty for the whole. */
export interface Problem {
  readonly at: string;
  readonly message: string;
}

/** react-hook-form nests the errors of a list by row. */
export function problemsIn(error: unknown, at: readonly string[] = []): Problem[] {
  if (typeof error !== 'object' || error === null) return [];
  if ('message' in error && typeof error.message === 'string')
    return [{ at: at.join('.'), message: error.message }];
  return Object.entries(error).flatMap(([key, inner]) =>
    key === 'ref' ? [] : problemsIn(inner, [...at, key]),
  );
}
