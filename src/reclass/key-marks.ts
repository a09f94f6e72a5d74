import type { Path } from '../yaml/value';

/** A key without the `~` or `=` that it may have in a file. */
export function withoutMark(key: string | number): string {
  return String(key).replace(/^[~=]/, '');
}

/** List indexes stay numbers. */
export function withoutMarks(path: Path): Path {
  return path.map((step) => (typeof step === 'string' ? withoutMark(step) : step));
}
