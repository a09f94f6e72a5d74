/** A Python float. It is boxed so that `3.0` stays apart from the integer `3`. */
export class Float {
  constructor(readonly value: number) {}
}

/** A date or a timestamp. `text` is Python's `str()` of it. */
export class Timestamp {
  constructor(readonly text: string) {}
}

/** A `number` is always a safe integer; larger integers are `bigint`. */
export type Scalar = null | boolean | number | bigint | string | Float | Timestamp;

/** A Map, because objects reorder integer keys and give `__proto__` a meaning. */
export type Mapping = ReadonlyMap<Scalar, Value>;

/** What PyYAML reads and what a pillar holds. Values are shared, so never change one. */
export type Value = Scalar | readonly Value[] | Mapping;

/** Mapping keys as text, and list indexes as numbers. */
export type Path = readonly (string | number)[];

export function isMapping(value: Value | undefined): value is Mapping {
  return value instanceof Map;
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

/** The value at a path, or undefined where the path leads nowhere. */
export function dig(value: Value | undefined, ...path: Path): Value | undefined {
  let current = value;
  for (const step of path) {
    if (isMapping(current)) current = current.get(step);
    else if (isList(current) && typeof step === 'number') current = current[step];
    else return undefined;
  }
  return current;
}
