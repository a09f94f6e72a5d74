/** Below this size a copy costs less than a patch. */
const smallMap = 24;

/**
 * A map with some entries changed or added. A large one is not copied: each of 10,000 nodes adds a few
 * parameters to the 30,000 that they share.
 */
export function patchMap<K, V>(map: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>): ReadonlyMap<K, V> {
  if (changes.size === 0) return map;
  if (map.size <= smallMap || changes.size * 2 > map.size) return joined(map, changes);
  return map instanceof PatchedMap ? map.patch(changes) : new PatchedMap(map, changes);
}

/** The only keys in which two maps can differ, where they are patches of one map. Otherwise undefined. */
export function patchedKeys<K, V>(a: ReadonlyMap<K, V>, b: ReadonlyMap<K, V>): K[] | undefined {
  const [[baseA, keysA], [baseB, keysB]] = [PatchedMap.partsOf(a), PatchedMap.partsOf(b)];
  return baseA === baseB ? [...new Set([...keysA, ...keysB])] : undefined;
}

/** The keys that only one of two maps has, or whose values are not the same. */
export function differingKeys<K, V>(
  a: ReadonlyMap<K, V>,
  b: ReadonlyMap<K, V>,
  isSame: (a: V | undefined, b: V) => boolean,
): K[] {
  const keys: K[] = [];
  if (a === b) return keys;
  b.forEach((value, key) => isSame(a.get(key), value) || keys.push(key));
  if (keys.length > 0 || a.size !== b.size) a.forEach((_, key) => b.has(key) || keys.push(key));
  return keys;
}

function joined<K, V>(map: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>): Map<K, V> {
  const copy = new Map<K, V>();
  const add = (value: V, key: K): unknown => copy.set(key, value);
  map.forEach(add);
  changes.forEach(add);
  return copy;
}

/** It extends Map only to pass for one, and cannot be structured-cloned. No value may be undefined. */
class PatchedMap<K, V> extends Map<K, V> {
  readonly #base: ReadonlyMap<K, V>;
  readonly #changes: ReadonlyMap<K, V>;
  #flat: ReadonlyMap<K, V> | undefined;

  constructor(base: ReadonlyMap<K, V>, changes: ReadonlyMap<K, V>) {
    super();
    this.#base = base;
    this.#changes = changes;
  }

  static partsOf<K, V>(map: ReadonlyMap<K, V>): [base: unknown, changed: Iterable<K>] {
    return map instanceof PatchedMap ? [map.#base, map.#changes.keys()] : [map, []];
  }

  patch(changes: ReadonlyMap<K, V>): ReadonlyMap<K, V> {
    if (this.#changes.size <= smallMap) return new PatchedMap(this.#base, joined(this.#changes, changes));
    this.#flat ??= joined(this.#base, this.#changes);
    return new PatchedMap(this.#flat, changes);
  }

  override get size(): number {
    let { size } = this.#base;
    for (const key of this.#changes.keys()) if (!this.#base.has(key)) size++;
    return size;
  }

  override get(key: K): V | undefined {
    const changed = this.#changes.get(key);
    return changed === undefined ? this.#base.get(key) : changed;
  }

  override has(key: K): boolean {
    return this.#changes.has(key) || this.#base.has(key);
  }

  override forEach(visit: (value: V, key: K, map: Map<K, V>) => void): void {
    this.#base.forEach((value, key) => {
      const changed = this.#changes.get(key);
      visit(changed === undefined ? value : changed, key, this);
    });
    this.#changes.forEach((value, key) => this.#base.has(key) || visit(value, key, this));
  }

  override *entries(): MapIterator<[K, V]> {
    for (const entry of this.#base) {
      const changed = this.#changes.get(entry[0]);
      yield changed === undefined ? entry : [entry[0], changed];
    }
    for (const entry of this.#changes) if (!this.#base.has(entry[0])) yield entry;
  }

  override *keys(): MapIterator<K> {
    for (const [key] of this.entries()) yield key;
  }

  override *values(): MapIterator<V> {
    for (const [, value] of this.entries()) yield value;
  }

  override [Symbol.iterator](): MapIterator<[K, V]> {
    return this.entries();
  }
}
