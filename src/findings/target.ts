import type { EditableTarget } from '../edit/target';
import type { Project } from '../project/project';
import type { Target } from '../spec/target';
import type { Path, Value } from '../yaml/value';
import type { Finding } from './finding';
import type { Rule, RuleProblem } from './rule';

/** The section of docs/rules.md that a rule stands in. */
export type TopicRule = Rule & { readonly topic: string };

/** Rules from `import.meta.glob`. Each has its folder's name as its topic. */
export function rulesOfFiles(byFile: Record<string, Rule>): TopicRule[] {
  return Object.entries(byFile).map(([file, rule]) => ({ ...rule, topic: file.split('/').at(-2) ?? '' }));
}

/** Exceptions to the common rules. Each pattern is matched against a key's path, joined by colons. */
export interface KeyQuirks {
  /** An address that may have a prefix length. */
  readonly takesPrefix?: RegExp;
  /** A DNS name whose underscores become dashes. */
  readonly takesUnderscores?: RegExp;
  /** The name that a node registers under, which must be in lower case. */
  readonly nodeName?: RegExp;
}

/** What the checks ask of a target. */
export interface CheckedTarget extends Target, Pick<EditableTarget, 'spanSegments'> {
  readonly checks: {
    /** Besides the common ones. */
    readonly rules: readonly TopicRule[];
    /** The ids of common rules that are errors here, and only warnings elsewhere. */
    readonly errors?: readonly string[];
    /** Its files refuse some values, and not only absent keys, so each kind of node is rendered. */
    readonly refusesValues?: boolean;
    /** What reads the pillar, as a noun for messages. */
    readonly reader: string;
    readonly quirks: KeyQuirks;
    /** What dockerd would refuse in the daemon.json that the target writes. */
    dockerProblems(pillar: Value): Iterable<RuleProblem>;
    /** It is not known which keys the pillar is meant to have here, so those that it lacks are not reported. */
    isLayoutUnclear?(pillar: Value, path: Path): boolean;
    /** What the reader would stop on, whether or not the file is previewed. It runs on each kind of node. */
    unmetNeeds?(pillar: Value, applications: readonly string[]): RuleProblem[];
    /** The project as it will be once generated files that these findings call stale are written again. */
    regenerated?(project: Project, findings: readonly Finding[]): Project | undefined;
  };
}
