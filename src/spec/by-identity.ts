import { isMapping, type Mapping, type Value } from '../yaml/value';

/** Caches by the identity of a subtree, which nodes share wherever it does not depend on them. */
export function byIdentity<T>(compute: (subtree: Value) => T): (subtree: Value) => T {
  const known = new WeakMap<Mapping, T>();
  return (subtree) => {
    if (!isMapping(subtree)) return compute(subtree);
    const result = known.get(subtree) ?? compute(subtree);
    known.set(subtree, result);
    return result;
  };
}
