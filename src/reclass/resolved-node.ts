import type { Mapping, Path, Value } from '../yaml/value';
import type { Place } from './files';

export type FaultKind =
  | 'syntax'
  | 'bad-file'
  | 'bad-config'
  | 'duplicate-name'
  | 'missing-node'
  | 'missing-class'
  | 'class-cycle'
  | 'bad-reference'
  | 'missing-reference'
  | 'reference-cycle'
  | 'merge-conflict'
  | 'constant-changed'
  | 'bad-query'
  | 'limit';

/** One reason for which reclass would refuse a node. The message does not name the node. */
export interface Fault extends Place {
  readonly kind: FaultKind;
  readonly message: string;
  /** The parameter that could not be resolved or merged. */
  readonly path?: Path;
  /** The name of the missing class, or the missing reference such as `_param:x`. */
  readonly subject?: string;
}

export interface ResolvedNode {
  readonly name: string;
  readonly file: string;
  /** As reclass reports them, which is not the merge order. */
  readonly classes: readonly string[];
  readonly applications: readonly string[];
  readonly environment: Value;
  readonly exports: Mapping;
  /** The pillar. A value that could not be resolved keeps its `${…}` text. */
  readonly parameters: Mapping;
  /** Roughly the characters of the pillar and the exports as JSON. */
  readonly size: number;
  /** The files that were merged, first to last; the node's own file ends the list. */
  readonly mergeOrder: readonly string[];
  /** Empty exactly when reclass gives a result. */
  readonly faults: readonly Fault[];
}
