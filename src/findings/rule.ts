import type { Draft } from '../edit/draft';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';
import type { Key } from '../spec/key';
import type { YamlDocument } from '../yaml/source';
import type { Path, Value } from '../yaml/value';
import type { CheckedNode } from './checked-node';
import type { Severity } from './finding';
import type { CheckedTarget } from './target';

/** The line that a problem comes from. */
export interface SourceLine extends Place {
  /** The entry's path in that file, which starts with `parameters`. */
  readonly sourcePath?: Path;
  /** Its value as written. */
  readonly raw?: Value;
}

export interface Fix {
  readonly label: string;
  /**
   * It guesses no intent and drops nothing: it only respells what has one meaning. Any other fix waits
   * for the user's decision.
   */
  readonly isSafe?: boolean;
  apply(draft: Draft): void;
}

/** What a rule reports. A rule's problems that come from one line make one finding. */
export interface RuleProblem {
  readonly message: string;
  /** The pillar key at fault. Its value is traced to the line that defines it. */
  readonly path?: Path;
  /** The key's name or presence is at fault, so its value is not traced. */
  readonly isAboutKey?: boolean;
  /** Where a text is put together from references, picks the one to trace by its value. */
  readonly part?: (text: string) => boolean;
  /** Other keys that take part. They are blamed when `path` is set in a shared layer. */
  readonly related?: readonly Path[];
  /** The line, where the rule knows it. */
  readonly place?: SourceLine;
  /** Tells apart problems that may share a line. */
  readonly cause?: string;
  readonly severity?: Severity;
  /** Asked once for each finding, and only where the line is the user's own. */
  readonly fix?: (site: SourceLine, project: Project) => Fix | undefined;
}

export interface ClusterProblem extends RuleProblem {
  /** `path` is traced on the first of them. */
  readonly nodes: readonly CheckedNode[];
}

export interface CheckedFile {
  readonly file: string;
  readonly document: YamlDocument;
  readonly project: Project;
  readonly placeAt: (offset: number) => Place;
}

/** A key of a pillar, under a mapping or list that the schema knows. */
export interface CheckedKey {
  readonly path: Path;
  readonly value: Value;
  /** Undefined for a key that the schema does not know. */
  readonly key: Key | undefined;
  readonly parent: Key;
  readonly target: CheckedTarget;
}

export interface CheckedCluster {
  readonly project: Project;
  readonly nodes: readonly CheckedNode[];
  /** Those that exist and resolve, whose addresses and names can be trusted. */
  readonly machines: readonly CheckedNode[];
  /** One node of each kind. */
  readonly samples: readonly CheckedNode[];
}

export interface Rule {
  /** Users write it in comments and scripts, so it never changes. */
  readonly id: string;
  readonly severity: Severity;
  readonly explanation: string;
  /** YAML that breaks the rule, in a class of the control nodes unless a comment names the file. */
  readonly example: string;
  /** It reasons from what is absent, so it stays quiet while a stand-in replaces a layer. */
  readonly needsRealLayers?: boolean;
  /** It says nothing of what the system and service layers hold. */
  readonly ownFilesOnly?: boolean;
  /** It gives way to another finding about the same value that is at least as grave. */
  readonly isLastResort?: boolean;
  /** A last resort that gives way to the other last resorts too. */
  readonly isVeryLastResort?: boolean;
  /** Any other finding of its severity about the value on its line gives way to it. */
  readonly hidesOthersOnLine?: boolean;
  /** What it finds is often the cause of other findings, so its fixes come before theirs. */
  readonly isFixedFirst?: boolean;
  /** `checkFile` runs on a file with a syntax error too. */
  readonly readsBrokenFiles?: boolean;

  /** Runs on each of the user's classes and node files. */
  checkFile?(file: CheckedFile): Iterable<RuleProblem>;
  /** Runs on one node of each kind, even where reclass refuses it. */
  checkFaults?(node: CheckedNode, project: Project): Iterable<RuleProblem>;
  /**
   * Runs on a key whenever its value differs from that of the node before. It must not judge the value of
   * an unknown key, or what a mapping holds.
   */
  checkKey?(key: CheckedKey): RuleProblem | undefined;
  /** Runs on one node of each kind, so it must not look at that node's own name or addresses. */
  checkSettings?(node: CheckedNode): Iterable<RuleProblem>;
  checkNode?(node: CheckedNode): Iterable<RuleProblem>;
  checkCluster?(cluster: CheckedCluster): Iterable<ClusterProblem>;
}
