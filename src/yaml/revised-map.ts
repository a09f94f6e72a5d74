// An edit changes a few of a thousand files, or one of a class's thousand parameters. A revised map is an
// ordinary copy that remembers which keys those were, so that nobody has to go through the rest.

interface Descent {
  /** Shared by a map and all its revisions, which have the same keys. */
  readonly family: object;
  readonly revised: ReadonlySet<unknown>;
}

const descents = new WeakMap<ReadonlyMap<unknown, unknown>, Descent>();

function descentOf(map: ReadonlyMap<unknown, unknown>): Descent {
  let descent = descents.get(map);
  if (!descent) descents.set(map, (descent = { family: {}, revised: new Set() }));
  return descent;
}

/** A copy with other values under some of the keys that it has. */
export function revisedMap<K, V>(
  map: ReadonlyMap<K, V>,
  changes: Iterable<readonly [K, V]>,
): ReadonlyMap<K, V> {
  const { family, revised: earlier } = descentOf(map);
  const [copy, revised] = [new Map(map), new Set(earlier)];
  for (const [key, value] of changes) {
    copy.set(key, value);
    revised.add(key);
  }
  descents.set(copy, { family, revised });
  return copy;
}

/** The only keys in which two revisions of one map can differ. Undefined for any other two maps. */
export function revisedKeys<K>(a: ReadonlyMap<K, unknown>, b: ReadonlyMap<K, unknown>): K[] | undefined {
  const [first, second] = [descents.get(a), descents.get(b)];
  if (!first || first.family !== second?.family) return undefined;
  return [...new Set([...first.revised, ...second.revised])] as K[];
}

/** Works out what depends on a map's keys alone, once for all its revisions. */
export function byKeys<K, T>(work: (keys: K[]) => T): (map: ReadonlyMap<K, unknown>) => T {
  const known = new WeakMap<object, T>();
  return (map) => {
    const { family } = descentOf(map);
    if (!known.has(family)) known.set(family, work([...map.keys()]));
    return known.get(family) as T;
  };
}
