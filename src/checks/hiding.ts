import type { Severity } from '../findings/finding';
import type { Rule, RuleProblem, SourceLine } from '../findings/rule';
import { groupBy } from '../spec/group-by';
import { isMapping, type Path, type Value } from '../yaml/value';

/** What one finding is made from. */
export interface Cause {
  readonly id: string;
  readonly rule: Rule;
  readonly problem: RuleProblem;
  readonly severity: Severity;
  readonly site: SourceLine;
  /** At the problem's path, on the first node. Undefined where the key is absent. */
  readonly value: Value | undefined;
  readonly nodes: Set<string>;
  readonly paths: Map<string, Path>;
}

const lineOf = ({ site }: Cause): string => `${site.file}:${site.line}`;
const entryOf = ({ site }: Cause): string[] =>
  site.sourcePath ? [`${site.file} ${site.sourcePath.join(':')}`] : [];
const keyOf = ({ problem }: Cause): string[] => (problem.path ? [problem.path.join(':')] : []);
const keysAbove = ({ problem: { path = [] } }: Cause): string[] =>
  path.slice(1).map((_, last) => path.slice(0, last + 1).join(':'));

/** The values that a cause finds fault with, as they are written and as the nodes get them. */
function accountsFor(cause: Cause): string[] {
  if (cause.problem.place) return [lineOf(cause), ...keyOf(cause)];
  if (cause.value === undefined) return keyOf(cause);
  return [
    ...entryOf(cause),
    ...keyOf(cause),
    ...keysAbove(cause).map((key) => `in ${key}`),
    ...(isMapping(cause.value) ? [] : keyOf(cause).map((key) => `under ${key}`)),
  ];
}

/** An absent key has the line of its mapping, whose other mistakes say nothing about it. */
function isAbout(cause: Cause): string[] {
  return [
    ...(cause.value === undefined ? [] : [lineOf(cause), ...entryOf(cause)]),
    ...keyOf(cause).flatMap((key) => [key, `in ${key}`]),
    ...keysAbove(cause).map((key) => `under ${key}`),
  ];
}

/**
 * Leaves out the causes that only repeat another. That takes the same value at fault, on the same nodes,
 * in a finding that is at least as grave, so no mistake goes untold and no error becomes a warning.
 */
export function withoutRepeats(causes: readonly Cause[]): Cause[] {
  const explaining = groupBy(
    causes.flatMap((cause) =>
      cause.rule.isVeryLastResort ? [] : accountsFor(cause).map((subject) => ({ subject, cause })),
    ),
    ({ subject }) => subject,
  );
  const isExplained = (cause: Cause): boolean => {
    const others = isAbout(cause)
      .flatMap((subject) => explaining.get(subject) ?? [])
      .filter(({ cause: other }) => !other.rule.isLastResort || cause.rule.isVeryLastResort)
      .flatMap(({ cause: other }) =>
        other.severity === 'error' || cause.severity === 'warning' ? other : [],
      );
    const isToldOf = (node: string): boolean =>
      others.some(({ nodes }) => nodes.size === 0 || nodes.has(node));
    return others.length > 0 && [...cause.nodes].every(isToldOf);
  };

  const markOf = (cause: Cause): string => `${lineOf(cause)} ${cause.severity}`;
  const misread = new Set(causes.filter(({ rule }) => rule.hidesOthersOnLine).map(markOf));
  const isAboutValue = ({ rule, problem }: Cause): boolean =>
    !rule.hidesOthersOnLine && !problem.isAboutKey && rule.id !== 'duplicate-key';

  return causes.filter(
    (cause) =>
      !(isAboutValue(cause) && misread.has(markOf(cause))) &&
      !(cause.rule.isLastResort && isExplained(cause)),
  );
}
