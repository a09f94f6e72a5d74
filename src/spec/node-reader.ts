import type { Value } from '../yaml/value';
import { byIdentity } from './by-identity';
import type { NodeSpec } from './node-spec';

/** How each part of a spec is read. A part may build on others. */
export type PartReaders<Spec> = {
  readonly [Part in keyof Spec]: (pillar: Value, spec: Spec) => Spec[Part];
};

/** Rules read these a node at a time. Kept for each of 10,000 nodes that differ, they would fill the memory. */
const bulkyParts = ['flags', 'connections', 'etcdEndpoints', 'hostEntries'];

/** A pillar has one spec, and each part of that is read at most once, or if it is bulky once in a row. */
export function specReader<Spec>(readers: PartReaders<Spec>): (pillar: Value) => Spec {
  class LazySpec {
    readonly parts: Record<string, unknown> = {};
    constructor(readonly pillar: Value) {}
  }
  for (const [name, read] of Object.entries<(pillar: Value, spec: Spec) => unknown>(readers)) {
    const isBulky = bulkyParts.includes(name);
    let holder: LazySpec['parts'] = {};
    Object.defineProperty(LazySpec.prototype, name, {
      get(this: LazySpec & Spec): unknown {
        if (isBulky && holder !== this.parts) [holder[name], holder] = [undefined, this.parts];
        return (this.parts[name] ??= read(this.pillar, this));
      },
    });
  }
  return byIdentity((pillar) => new LazySpec(pillar) as LazySpec & Spec);
}

/** Makes a target's `readNode`. */
export const nodeReader = specReader<NodeSpec>;
