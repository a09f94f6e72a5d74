import { isTruthy } from '../../../yaml/python';
import type { Path, Value } from '../../../yaml/value';

/**
 * Keys, parted by spaces. Each is a path from the row's own key, or from the pillar's top if it begins
 * with `/`, and `.` is the row's own key. Every step must be there, unless it is one of these:
 *
 * - `name?` may be absent, from what must be a mapping (a template's `.get('name')`);
 * - `name??` may be absent, from anything (`.name is defined`);
 * - `*` is each entry of a mapping, and `[]` each item of a list.
 *
 * `a,b` as the last step stands for two keys.
 */
export type KeyList = string;

export interface Proviso {
  readonly key: KeyList;
  /** `path` is that of the row's own key. */
  readonly holds: (value: Value | undefined, path?: Path) => boolean;
}

/** What a template asks of a value. */
export interface Shapes {
  /** It only has to be there. */
  readonly present?: KeyList;
  /** It is printed. */
  readonly values?: KeyList;
  /** It is joined to a text or encoded, or names something in a state. */
  readonly texts?: KeyList;
  readonly numbers?: KeyList;
  readonly mappings?: KeyList;
  readonly lists?: KeyList;
}

/** What a part of a formula reads, and when. */
export interface Need extends Shapes {
  /** The row holds for each key that this finds. */
  readonly at?: KeyList;
  /** Tried in order, as far as they hold. */
  readonly when?: readonly Proviso[];
  /** The first and last minor version of Kubernetes. */
  readonly minors?: readonly [number, number];
  /** Revisions of the Kubernetes formula before 2018.11 read other keys here. */
  readonly isOfLatest?: boolean;
  /** Salt stops whenever the row holds: the name of the key to blame, and what is wrong with it. */
  readonly fault?: readonly [name: string, problem: string];
  /** What Salt cannot set up otherwise. */
  readonly for?: string;
  /** Rows that hold wherever this one does. */
  readonly also?: readonly Need[];
}

export const on = (key: KeyList): Proviso => ({ key, holds: isTruthy });
export const has = (key: KeyList): Proviso => ({ key, holds: (value) => value !== undefined });
export const onByDefault = (key: KeyList): Proviso => ({
  key,
  holds: (value) => value === undefined || isTruthy(value),
});
/** `undefined` stands for a key that is absent. */
export const is = (key: KeyList, ...choices: (string | undefined)[]): Proviso => ({
  key,
  holds: (value) => choices.some((choice) => choice === value),
});
export const not = ({ key, holds }: Proviso): Proviso => ({ key, holds: (...found) => !holds(...found) });
