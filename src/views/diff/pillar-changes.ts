import { patchedKeys } from '../../reclass/patched-map';
import { pythonStr, sameValue } from '../../yaml/python';
import { isList, isMapping, type Mapping, type Path, type Scalar, type Value } from '../../yaml/value';

/** A side is undefined where the key does not exist. */
export interface PillarChange {
  readonly path: Path;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  /** A mapping's keys stand in another order, which a rendered file may follow. */
  readonly isOnlyOrder?: boolean;
}

const largeMapping = 32;
const mostRemembered = 8;

/** Of two mappings that have the same keys. */
function isReordered(before: Mapping, after: Mapping): boolean {
  const keys = after.keys();
  for (const key of before.keys()) if (key !== keys.next().value) return true;
  return false;
}

/** Compares pillars. Nodes share most of their subtrees, so it compares each pair of those once. */
export class PillarComparer {
  private readonly known = new WeakMap<Mapping, WeakMap<Mapping, readonly PillarChange[]>>();
  private large: { before: Mapping; after: Mapping; keys: Scalar[] }[] = [];

  changes(before: Value | undefined, after: Value | undefined, isOrdered = true): readonly PillarChange[] {
    if (before === after) return [];
    if (isMapping(before) && isMapping(after)) return this.mappingChanges(before, after, isOrdered);
    if (isList(before) && isList(after) && before.length === after.length) {
      return before.flatMap((item, index) => this.under(index, item, after[index]));
    }
    const isSame = before !== undefined && after !== undefined && sameValue(before, after);
    return isSame ? [] : [{ path: [], before, after }];
  }

  private under(step: string | number, before: Value | undefined, after: Value | undefined): PillarChange[] {
    // Parameters are many, and are only ever looked up by name.
    return this.changes(before, after, step !== '_param').map((change) => ({
      ...change,
      path: [step, ...change.path],
    }));
  }

  /** Each node's `_param` is a small patch on a huge shared one, so an earlier node's answer nearly serves. */
  private differingKeys(before: Mapping, after: Mapping): Scalar[] {
    const differs = (key: Scalar): boolean => before.get(key) !== after.get(key);
    const isLarge = after.size > largeMapping;
    for (const earlier of isLarge ? this.large : []) {
      const [old, now] = [patchedKeys(earlier.before, before), patchedKeys(earlier.after, after)];
      if (old && now) return [...new Set([...earlier.keys, ...old, ...now])].filter(differs);
    }
    const keys = [...new Set([...after.keys(), ...before.keys()])].filter(differs);
    if (isLarge) this.large = [{ before, after, keys }, ...this.large.slice(0, mostRemembered)];
    return keys;
  }

  private mappingChanges(before: Mapping, after: Mapping, isOrdered: boolean): readonly PillarChange[] {
    const byAfter = this.known.get(before) ?? new WeakMap<Mapping, readonly PillarChange[]>();
    let changes = byAfter.get(after);
    if (!changes) {
      changes = this.differingKeys(before, after).flatMap((key) =>
        this.under(pythonStr(key), before.get(key), after.get(key)),
      );
      if (changes.length === 0 && isOrdered && isReordered(before, after))
        changes = [{ path: [], before, after, isOnlyOrder: true }];
      this.known.set(before, byAfter.set(after, changes));
    }
    return changes;
  }
}
