import { pythonStr } from './python';
import { Float, isList, isMapping, type Scalar, Timestamp, type Value } from './value';

/**
 * A value from ordinary data, in which values may be mixed. A number with a fraction becomes a float,
 * and a property that is undefined is left out.
 */
export function fromPlain(data: unknown): Value {
  if (data === undefined || data === null) return null;
  if (typeof data === 'number') return Number.isSafeInteger(data) ? data : new Float(data);
  if (typeof data !== 'object' || data instanceof Float || data instanceof Timestamp) return data as Scalar;
  if (Array.isArray(data)) return data.map(fromPlain);
  const entries: [Scalar, unknown][] =
    data instanceof Map ? [...(data as Map<Scalar, unknown>)] : Object.entries(data);
  return new Map(entries.flatMap(([key, item]) => (item === undefined ? [] : [[key, fromPlain(item)]])));
}

/** A scalar as Python spells it; undefined for null, a list, a mapping or a missing value. */
export function textOf(value: Value | undefined): string | undefined {
  if (value === undefined || value === null || isList(value) || isMapping(value)) return undefined;
  return pythonStr(value);
}

/** A mapping's entries with their keys as text; none for anything else. */
export function entriesOf(value: Value | undefined): [string, Value][] {
  const entries: [string, Value][] = [];
  if (isMapping(value)) value.forEach((item, key) => entries.push([pythonStr(key), item]));
  return entries;
}

/** Those with a text for a key that pass a test. Of thousands, it copies only these. */
export function entriesWhere(
  value: Value | undefined,
  passes: (key: string, item: Value) => boolean,
): [string, Value][] {
  const entries: [string, Value][] = [];
  if (isMapping(value))
    value.forEach((item, key) => typeof key === 'string' && passes(key, item) && entries.push([key, item]));
  return entries;
}

/** The texts in a list; none in anything else. */
export function textsOf(value: Value | undefined): string[] {
  return isList(value) ? value.flatMap((item) => textOf(item) ?? []) : [];
}
