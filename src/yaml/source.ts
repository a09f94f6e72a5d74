import type { Path, Scalar, Value } from './value';

/** Offsets into a file's text, as it is stored: a BOM and carriage returns count. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The range covers quotes and a block's header, and neither a comment nor the final line break. */
export interface SourceScalar extends Range {
  readonly kind: 'scalar';
  readonly value: Scalar;
  /** `empty` is the nothing after `key:`; its range is the point just after the colon or dash. */
  readonly style: 'plain' | 'single' | 'double' | 'block' | 'empty';
}

export interface SourceEntry {
  readonly key: SourceNode;
  readonly value: SourceNode;
}

/** The entries as written, duplicates and `<<` included. A block ends where its last value does. */
export interface SourceMapping extends Range {
  readonly kind: 'mapping';
  readonly flow: boolean;
  readonly entries: readonly SourceEntry[];
}

export interface SourceList extends Range {
  readonly kind: 'list';
  readonly flow: boolean;
  readonly items: readonly SourceNode[];
}

export interface SourceAlias extends Range {
  readonly kind: 'alias';
  readonly target: SourceNode;
}

export type SourceNode = SourceScalar | SourceMapping | SourceList | SourceAlias;

export interface YamlError extends Range {
  readonly code: string;
  readonly message: string;
}

export interface DuplicateKey {
  readonly path: Path;
  /** Every entry with this key, in order. The last one wins. */
  readonly entries: readonly SourceEntry[];
}

export interface YamlDocument {
  readonly text: string;
  /** What PyYAML reads. With errors, as much as could be made out. */
  readonly value: Value;
  /** Undefined for a file that is empty or holds only comments. */
  readonly root: SourceNode | undefined;
  readonly errors: readonly YamlError[];
  readonly duplicates: readonly DuplicateKey[];
  /** How many tokens the full reader went through, which takes some microseconds for each. */
  readonly slowTokens: number;
  /**
   * Only for a faultless text in the ordinary block style: the text that was first read, of which this one
   * may be a `reread`. The two have the same keys and items, at the same lines and columns.
   */
  readonly skeleton?: string;
}
