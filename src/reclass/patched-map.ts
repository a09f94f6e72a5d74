import { revisedKeys } from '../yaml/revised-map';
import { charge } from './work-budget';

/** A larger patch is not copied either, but folded into its base. */
const smallPatch = 24;

/**
 * A map with some entries changed or added. It is not copied: each of 10,000 nodes adds a few
 * parameters to the 30,000 that they share.
 */
export function patchMap<K, V>(map: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>): ReadonlyMap<K, V> {
  if (changes.size === 0) return map;
  if (map instanceof PatchedMap) return (map as PatchedMap<K, V>).patch(changes);
  return changes.size * 2 > map.size ? joined(map, changes) : new PatchedMap(map, changes);
}

const noChanges = new Map<never, never>();

/** The map that this one is a patch of, and the patch. */
export function patchOf<K, V>(map: ReadonlyMap<K, V>): [base: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>] {
  return map instanceof PatchedMap ? map.parts : [map, noChanges];
}

/** The only keys in which two maps can differ, where they are patches of one map. Otherwise undefined. */
export function patchedKeys<K, V>(a: ReadonlyMap<K, V>, b: ReadonlyMap<K, V>): K[] | undefined {
  const [[baseA, changesA], [baseB, changesB]] = [patchOf(a), patchOf(b)];
  if (baseA !== baseB) return undefined;
  const keys = [...changesA.keys()];
  for (const key of changesB.keys()) if (!changesA.has(key)) keys.push(key);
  return keys;
}

/** The keys that only one of two maps has, or whose values are not the same. */
export function differingKeys<K, V>(
  a: ReadonlyMap<K, V>,
  b: ReadonlyMap<K, V>,
  isSame: (a: V | undefined, b: V) => boolean,
): K[] {
  if (a === b) return [];
  const revised = revisedKeys(a, b);
  if (revised) return revised.filter((key) => !isSame(a.get(key), b.get(key) as V));
  const keys: K[] = [];
  b.forEach((value, key) => isSame(a.get(key), value) || keys.push(key));
  if (keys.length > 0 || a.size !== b.size) a.forEach((_, key) => b.has(key) || keys.push(key));
  return keys;
}

function joined<K, V>(map: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>): Map<K, V> {
  charge(map.size + changes.size);
  const copy = new Map<K, V>();
  const add = (value: V, key: K): unknown => copy.set(key, value);
  map.forEach(add);
  changes.forEach(add);
  return copy;
}

/** It passes for a Map without having the table of one, and cannot be structured-cloned. No value may be undefined. */
class PatchedMap<K, V> implements ReadonlyMap<K, V> {
  readonly #base: ReadonlyMap<K, V>;
  readonly #changes: ReadonlyMap<K, V>;
  #flat: ReadonlyMap<K, V> | undefined;

  constructor(base: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>) {
    this.#base = base;
    this.#changes = changes;
  }

  get parts(): [ReadonlyMap<K, V>, ReadonlyMap<K, V>] {
    return [this.#base, this.#changes];
  }

  patch(changes: ReadonlyMap<K, V>): ReadonlyMap<K, V> {
    if (this.#changes.size <= smallPatch) return new PatchedMap(this.#base, joined(this.#changes, changes));
    this.#flat ??= joined(this.#base, this.#changes);
    return new PatchedMap(this.#flat, changes);
  }

  get size(): number {
    let { size } = this.#base;
    for (const key of this.#changes.keys()) if (!this.#base.has(key)) size++;
    return size;
  }

  get(key: K): V | undefined {
    const changed = this.#changes.get(key);
    return changed === undefined ? this.#base.get(key) : changed;
  }

  has(key: K): boolean {
    return this.#changes.has(key) || this.#base.has(key);
  }

  forEach(visit: (value: V, key: K, map: ReadonlyMap<K, V>) => void): void {
    this.#base.forEach((value, key) => {
      const changed = this.#changes.get(key);
      visit(changed === undefined ? value : changed, key, this);
    });
    this.#changes.forEach((value, key) => this.#base.has(key) || visit(value, key, this));
  }

  *entries(): MapIterator<[K, V]> {
    for (const entry of this.#base) {
      const changed = this.#changes.get(entry[0]);
      yield changed === undefined ? entry : [entry[0], changed];
    }
    for (const entry of this.#changes) if (!this.#base.has(entry[0])) yield entry;
  }

  *keys(): MapIterator<K> {
    for (const [key] of this.entries()) yield key;
  }

  *values(): MapIterator<V> {
    for (const [, value] of this.entries()) yield value;
  }

  [Symbol.iterator](): MapIterator<[K, V]> {
    return this.entries();
  }
}

Object.setPrototypeOf(PatchedMap.prototype, Map.prototype);
