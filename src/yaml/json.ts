import { pythonStr } from './python';
import { Float, isList, isMapping, type Scalar, Timestamp, type Value } from './value';

/** JSON as Python writes it, where a float stays `3.0`. With `indent`, each entry has its own line. */
export function toJson(value: Value, indent = 0): string {
  const step = ' '.repeat(indent);
  const colon = indent > 0 ? ': ' : ':';

  function write(item: Value, margin: string): string {
    if (!isList(item) && !isMapping(item)) return scalarJson(item);
    const inner = margin + step;
    const [open, close] = isList(item) ? '[]' : '{}';
    const parts = isList(item)
      ? item.map((child) => write(child, inner))
      : Array.from(item, ([key, child]) => keyJson(key) + colon + write(child, inner));
    return parts.length === 0 ? `${open}${close}` : open + inner + parts.join(`,${inner}`) + margin + close;
  }

  return write(value, indent > 0 ? '\n' : '');
}

export function scalarJson(value: Scalar): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Timestamp) return JSON.stringify(value.text.replace(' ', 'T'));
  if (value instanceof Float) return Number.isFinite(value.value) ? pythonStr(value) : String(value.value);
  return String(value);
}

export function keyJson(key: Scalar): string {
  const text = scalarJson(key);
  return text.startsWith('"') ? text : `"${text}"`;
}
