import { pythonStr, sameValue } from '../../yaml/python';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';

/** A side is undefined where the key does not exist. */
export interface PillarChange {
  readonly path: Path;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

/** Compares pillars. Nodes share most of their subtrees, so it compares each pair of those once. */
export class PillarComparer {
  private readonly known = new WeakMap<Mapping, WeakMap<Mapping, readonly PillarChange[]>>();

  changes(before: Value | undefined, after: Value | undefined): readonly PillarChange[] {
    if (before === after) return [];
    if (isMapping(before) && isMapping(after)) return this.mappingChanges(before, after);
    if (isList(before) && isList(after) && before.length === after.length) {
      return before.flatMap((item, index) => this.under(index, item, after[index]));
    }
    const isSame = before !== undefined && after !== undefined && sameValue(before, after);
    return isSame ? [] : [{ path: [], before, after }];
  }

  private under(step: string | number, before: Value | undefined, after: Value | undefined): PillarChange[] {
    return this.changes(before, after).map((change) => ({ ...change, path: [step, ...change.path] }));
  }

  private mappingChanges(before: Mapping, after: Mapping): readonly PillarChange[] {
    const byAfter = this.known.get(before) ?? new WeakMap<Mapping, readonly PillarChange[]>();
    let changes = byAfter.get(after);
    if (!changes) {
      const keys = [...after.keys()].filter((key) => before.get(key) !== after.get(key));
      const gone = [...before.keys()].filter((key) => !after.has(key));
      changes = [...keys, ...gone].flatMap((key) =>
        this.under(pythonStr(key), before.get(key), after.get(key)),
      );
      this.known.set(before, byAfter.set(after, changes));
    }
    return changes;
  }
}
