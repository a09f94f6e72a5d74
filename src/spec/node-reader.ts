import type { Value } from '../yaml/value';
import { byIdentity } from './by-identity';
import type { NodeSpec } from './node-spec';

/** How each part of a spec is read. A part may build on others. */
export type PartReaders<Spec> = {
  readonly [Part in keyof Spec]: (pillar: Value, spec: Spec) => Spec[Part];
};

/** A pillar has one spec, and each part of that is read at most once. */
export function specReader<Spec>(readers: PartReaders<Spec>): (pillar: Value) => Spec {
  class LazySpec {
    readonly parts: Record<string, unknown> = {};
    constructor(readonly pillar: Value) {}
  }
  for (const [name, read] of Object.entries<(pillar: Value, spec: Spec) => unknown>(readers)) {
    Object.defineProperty(LazySpec.prototype, name, {
      get(this: LazySpec & Spec): unknown {
        return (this.parts[name] ??= read(this.pillar, this));
      },
    });
  }
  return byIdentity((pillar) => new LazySpec(pillar) as LazySpec & Spec);
}

/** Makes a target's `readNode`. */
export const nodeReader = specReader<NodeSpec>;
