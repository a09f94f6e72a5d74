import { Float, isList, isMapping, type Scalar, Timestamp, type Value } from './value';

/** Python's `str()`, which is how reclass and Jinja put a value into text. */
export function pythonStr(value: Value): string {
  if (typeof value === 'string') return value;
  return value instanceof Timestamp ? value.text : pythonRepr(value);
}

export function pythonRepr(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'string') return stringRepr(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value instanceof Float) return floatRepr(value.value);
  if (value instanceof Timestamp) return timestampRepr(value.text);
  if (isList(value)) return `[${value.map(pythonRepr).join(', ')}]`;
  if (isMapping(value)) {
    return `{${Array.from(value, ([key, item]) => `${pythonRepr(key)}: ${pythonRepr(item)}`).join(', ')}}`;
  }
  return String(value);
}

/** Python's `bool()`. A missing value is false, like Jinja's undefined. */
export function isTruthy(value: Value | undefined): boolean {
  if (value instanceof Float) return value.value !== 0;
  if (isList(value)) return value.length > 0;
  if (isMapping(value)) return value.size > 0;
  return Boolean(value);
}

/** Equal in value and in type: `3`, `3.0` and `'3'` all differ. The order of keys is free. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return equalBy(a, b, (x, y) => typeName(x) === typeName(y) && pythonRepr(x) === pythonRepr(y));
}

/** Python's `==`, to which `1`, `1.0` and `True` are the same. */
export function pythonEquals(a: Value | undefined, b: Value | undefined): boolean {
  return equalBy(a, b, (x, y) => hashKey(x) === hashKey(y));
}

/** What a Python dict tells a key by, in a form that a Map can. */
export function hashKey(key: Scalar): string | number | bigint | null {
  if (typeof key === 'boolean') return Number(key);
  if (key instanceof Float) return key.value;
  return key instanceof Timestamp ? `\0${key.text}` : key;
}

export type TypeName = 'null' | 'boolean' | 'integer' | 'float' | 'text' | 'date' | 'list' | 'mapping';

/** The word for a value's type in a message. */
export function typeName(value: Value): TypeName {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value !== 'object') return 'integer';
  if (value instanceof Float) return 'float';
  if (value instanceof Timestamp) return 'date';
  return isList(value) ? 'list' : 'mapping';
}

function equalBy(
  a: Value | undefined,
  b: Value | undefined,
  sameScalar: (a: Scalar, b: Scalar) => boolean,
): boolean {
  if (a === b) return true;
  if (a === undefined || b === undefined) return false;
  if (isList(a)) {
    return isList(b) && a.length === b.length && a.every((item, i) => equalBy(item, b[i], sameScalar));
  }
  if (isMapping(a)) {
    if (!isMapping(b) || a.size !== b.size) return false;
    let isEqual = true;
    a.forEach((item, key) => {
      if (!isEqual || b.get(key) === item) return;
      const other = b.has(key) ? b.get(key) : [...b].find(([name]) => sameScalar(name, key))?.[1];
      isEqual = equalBy(item, other, sameScalar);
    });
    return isEqual;
  }
  if (typeof a === 'string' || typeof b === 'string') return false;
  return !isList(b) && !isMapping(b) && sameScalar(a, b);
}

function floatRepr(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value < 0 ? '-inf' : 'inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/(e[+-])(\d)$/, '$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const namedEscapes: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function stringRepr(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[\\'\p{C}\p{Z}]/gu, (char) => {
    if (char === ' ') return char;
    if (char === "'") return quote === char ? "\\'" : char;
    const hex = (char.codePointAt(0) ?? 0).toString(16);
    const [letter, width] = hex.length <= 2 ? ['x', 2] : hex.length <= 4 ? ['u', 4] : ['U', 8];
    return namedEscapes[char] ?? `\\${letter}${hex.padStart(width, '0')}`;
  });
  return quote + body + quote;
}

function timestampRepr(text: string): string {
  const [, local = '', sign, hours, minutes] = /^(.*?)(?:([+-])(\d\d):(\d\d))?$/.exec(text) ?? [];
  const fields = local.split(/\D/).map(Number);
  if (fields.length === 3) return `datetime.date(${fields.join(', ')})`;
  if (fields.length === 6 && fields[5] === 0) fields.pop();
  if (sign === undefined) return `datetime.datetime(${fields.join(', ')})`;
  const seconds = Number(hours) * 3600 + Number(minutes) * 60;
  const delta = sign === '-' ? `days=-1, seconds=${86400 - seconds}` : `seconds=${seconds}`;
  const zone = seconds === 0 ? 'datetime.timezone.utc' : `datetime.timezone(datetime.timedelta(${delta}))`;
  return `datetime.datetime(${fields.join(', ')}, tzinfo=${zone})`;
}
