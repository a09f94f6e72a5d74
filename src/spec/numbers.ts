import { Float, type Value } from '../yaml/value';

/** An integer or a float, as YAML reads them. */
export function isNumber(value: Value | undefined): boolean {
  return typeof value === 'number' || typeof value === 'bigint' || value instanceof Float;
}

/** Undefined for all but a finite number. `1.0` is as good as `1`, as it is in JSON and to Python's `==`. */
export function numberOf(value: Value | undefined): number | undefined {
  const number = value instanceof Float ? value.value : typeof value === 'bigint' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}
