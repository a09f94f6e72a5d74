import { type Address, parseAddress } from '../net/address';
import { type Cidr, parseCidr } from '../net/subnet';
import { textOf } from '../yaml/plain';
import { isTruthy } from '../yaml/python';
import { dig, isList, isMapping, type Path, type Value } from '../yaml/value';

/** A fact with the pillar key that gives it, from which its file and line can be traced. */
export interface Sourced<T> {
  readonly value: T;
  readonly path: Path;
}

export function sourced<T>(value: T | undefined, path: Path): Sourced<T> | undefined {
  return value === undefined ? undefined : { value, path };
}

/** A value that reclass could not resolve keeps its reference, which has its own finding. */
export function isUnresolved(value: Value | undefined): boolean {
  // Without its $ and without quotes, a reference is read as a mapping.
  if (isMapping(value))
    return value.size === 1 && [...value.keys()].some((key) => textOf(key)?.startsWith('_param:'));
  return typeof value === 'string' && /\$[{[]/.test(value);
}

export function textAt(pillar: Value, path: Path): Sourced<string> | undefined {
  const value = dig(pillar, ...path);
  return isUnresolved(value) ? undefined : sourced(textOf(value), path);
}

export function addressAt(pillar: Value, path: Path): Sourced<Address> | undefined {
  return sourced(parseAddress(textOf(dig(pillar, ...path))), path);
}

export function cidrAt(pillar: Value, path: Path): Sourced<Cidr> | undefined {
  return sourced(parseCidr(textOf(dig(pillar, ...path))), path);
}

export function isOnAt(pillar: Value, path: Path): boolean {
  return isTruthy(dig(pillar, ...path));
}

/** The path of each item of a list; none for anything else. */
export function itemPaths(pillar: Value, path: Path): Path[] {
  const list = dig(pillar, ...path);
  return isList(list) ? list.map((_, index) => [...path, index]) : [];
}

/** The path of each entry of a mapping; none for anything else. */
export function entryPaths(pillar: Value, path: Path): Path[] {
  const mapping = dig(pillar, ...path);
  return isMapping(mapping) ? [...mapping.keys()].map((key) => [...path, textOf(key) ?? '']) : [];
}

export function holds<T>(facts: readonly Sourced<T>[], value: T): boolean {
  return facts.some((fact) => fact.value === value);
}
