import { entriesOf } from '../yaml/plain';
import { pythonStr } from '../yaml/python';
import { Float, isList, isMapping, Timestamp, type Value } from '../yaml/value';

type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

/** This loses types: `3.0` becomes `3`, and a date or a very large integer becomes text. */
export function toPlain(value: Value): Plain;
export function toPlain(value: Value | undefined): Plain | undefined;
export function toPlain(value: Value | undefined): Plain | undefined {
  if (isList(value)) return value.map((item) => toPlain(item));
  if (isMapping(value))
    return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, toPlain(item)]));
  if (value instanceof Float) return value.value;
  return value instanceof Timestamp || typeof value === 'bigint' ? pythonStr(value) : value;
}
