import type { Value } from '../yaml/value';
import { byIdentity } from './by-identity';
import type { NodeSpec } from './node-spec';

/** How each part of a spec is read. A part may build on others. */
export type PartReaders<Spec> = {
  readonly [Part in keyof Spec]: (pillar: Value, spec: Spec) => Spec[Part];
};

/** A target's `readNode`. A pillar has one spec, and each part of that is read at most once. */
export function nodeReader(readers: PartReaders<NodeSpec>): (pillar: Value) => NodeSpec {
  class LazySpec {
    readonly parts: Record<string, unknown> = {};
    constructor(readonly pillar: Value) {}
  }
  for (const [name, read] of Object.entries(readers)) {
    Object.defineProperty(LazySpec.prototype, name, {
      get(this: LazySpec & NodeSpec): unknown {
        return (this.parts[name] ??= read(this.pillar, this));
      },
    });
  }
  return byIdentity((pillar) => new LazySpec(pillar) as LazySpec & NodeSpec);
}
