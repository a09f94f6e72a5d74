import type { CheckedNode, NodeFamily } from '../findings/checked-node';
import type { Finding } from '../findings/finding';
import type { Fix, Rule, RuleProblem, SourceLine } from '../findings/rule';
import { isSilenced } from '../findings/silence';
import type { CheckedTarget } from '../findings/target';
import { trace, type Trace } from '../findings/trace';
import type { Project } from '../project/project';
import type { Path, Value } from '../yaml/value';
import { hideSecrets } from './hide-secrets';

export interface Checked {
  readonly findings: Finding[];
  /** By the id of their finding. */
  readonly fixes: ReadonlyMap<string, Fix>;
}

interface Cause {
  readonly rule: Rule;
  readonly problem: RuleProblem;
  readonly site: SourceLine;
  /** At the problem's path, on the first node. */
  readonly value: Value;
  readonly nodes: Set<string>;
  readonly paths: Map<string, Path>;
}

const mostPaths = 50;
/** Enough for one on every node. Many more would not fit in memory. */
const mostOfRule = 12_000;

/** Errors first, then in the order of the files. */
export function inReadingOrder(a: Finding, b: Finding): number {
  return a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file) || a.line - b.line;
}

/** What a cause accounts for: its line, and where it breaks an interface or an engine, all of that. */
function reachOf({ rule, site, problem }: Cause, { checks }: CheckedTarget): string[] {
  const isBreaking = (problem.severity ?? rule.severity) === 'error' || rule.id === 'unknown-key';
  const whole = checks.quirks.whole?.exec(problem.path?.join(':') ?? '');
  return [
    `${site.file}:${site.line}`,
    ...(isBreaking && problem.path ? [whole?.[0] ?? problem.path.join(':')] : []),
  ];
}

/** Where a message begins with a key whose value comes from a parameter, it names that too. */
function messageOf({ problem: { message, path }, site }: Cause): string {
  const [, section, parameter] = site.sourcePath ?? [];
  const key = `${path?.join(':')} `;
  if (section !== '_param' || site.sourcePath?.length !== 3 || !message.startsWith(key)) return message;
  return `${key}(from ${parameter}) ${message.slice(key.length)}`;
}

/** Gathers problems into findings, one for each cause. */
export class FindingList {
  private readonly causes = new Map<string, Cause>();
  /** A problem in a subtree that nodes share is the same object for each of them. */
  private readonly repeated = new Map<RuleProblem, { family: NodeFamily; cause: Cause | undefined }>();
  private readonly counts = new Map<Rule, number>();
  private readonly traces = new Map<NodeFamily, Map<string, Trace>>();

  constructor(
    readonly project: Project,
    private readonly target: CheckedTarget,
  ) {}

  /** Returns whether there were any. */
  addAll(rule: Rule, problems: Iterable<RuleProblem> | undefined, nodes: readonly CheckedNode[]): boolean {
    const all = [...(problems ?? [])];
    for (const problem of all) this.add(rule, problem, nodes);
    return all.length > 0;
  }

  add(rule: Rule, problem: RuleProblem, nodes: readonly CheckedNode[]): void {
    const [first] = nodes;
    const repeated = this.repeated.get(problem);
    const cause =
      repeated && repeated.family === first?.kind.family
        ? repeated.cause
        : this.causeOf(rule, problem, first);
    for (const node of nodes) cause?.nodes.add(node.name);
  }

  /** Undefined for a problem that is not worth a finding. */
  private causeOf(rule: Rule, problem: RuleProblem, node: CheckedNode | undefined): Cause | undefined {
    if ((this.counts.get(rule) ?? 0) >= mostOfRule) return undefined;
    if (rule.needsRealLayers && node?.kind.isApproximate) return undefined;
    const traced = problem.place || !node ? undefined : this.trace(rule, problem, node);
    const site = problem.place ?? traced?.site;
    const isMadeUp =
      node?.listing.source === 'example' &&
      traced &&
      (traced.isPersonal || problem.message.includes(node.hostname));
    const isOutOfReach =
      !site || this.project.isStandIn(site.file) || (rule.ownFilesOnly && !this.project.isOwn(site.file));
    const cause =
      isOutOfReach || isMadeUp || traced?.isGuess
        ? undefined
        : this.causeAt(rule, problem, { ...site, file: this.project.ownFileOf(site.file) }, node);

    if (node && traced && !traced.isPersonal) this.repeated.set(problem, { family: node.kind.family, cause });
    for (const path of problem.path ? [problem.path, ...(traced?.paths ?? [])] : []) {
      if (cause && cause.paths.size < mostPaths) cause.paths.set(path.join(':'), path);
    }
    return cause;
  }

  private causeAt(rule: Rule, problem: RuleProblem, site: SourceLine, node: CheckedNode | undefined): Cause {
    const id =
      `${rule.id} ${site.file} ${site.sourcePath?.join(':') ?? site.line} ${problem.cause ?? ''}`.trim();
    const cause = this.causes.get(id) ?? {
      rule,
      problem,
      site,
      value: (problem.path && node?.value(problem.path)) ?? null,
      nodes: new Set(),
      paths: new Map(),
    };
    if (!this.causes.has(id)) this.counts.set(rule, (this.counts.get(rule) ?? 0) + 1);
    this.causes.set(id, cause);
    return cause;
  }

  /** The findings that no comment silences. */
  finish(): Checked {
    const { project, target } = this;
    const explaining = new Map<string, Cause[]>();
    for (const cause of this.causes.values()) {
      for (const reach of cause.rule.isLastResort ? [] : reachOf(cause, target))
        if (!explaining.get(reach)?.push(cause)) explaining.set(reach, [cause]);
    }
    // The same key may be wrong on another node for another reason.
    const isExplained = (cause: Cause): boolean => {
      const [node = ''] = cause.nodes;
      return reachOf(cause, target).some((reach, index) =>
        explaining.get(reach)?.some(({ nodes }) => index === 0 || nodes.size === 0 || nodes.has(node)),
      );
    };
    const lineOf = ({ site, problem, rule }: Cause): string =>
      `${site.file}:${site.line} ${problem.severity ?? rule.severity}`;
    const taken = new Set([...this.causes.values()].filter(({ rule }) => rule.hidesOthersOnLine).map(lineOf));
    const fixes = new Map<string, Fix>();
    const findings: Finding[] = [];

    for (const [id, cause] of this.causes) {
      const { rule, problem, site } = cause;
      if (rule.isLastResort && isExplained(cause)) continue;
      if (!rule.hidesOthersOnLine && taken.has(lineOf(cause))) continue;
      const text = project.inventory.files.get(site.file) ?? '';
      if (isSilenced(text, site.line, rule.id)) continue;
      const isOwn = project.isEditable(site.file);
      const fix = isOwn ? problem.fix?.(site, project) : undefined;
      if (fix) fixes.set(id, fix);
      const paths = [...cause.paths.values()];
      const told = (words: string): string =>
        rule.hidesOthersOnLine
          ? words
          : hideSecrets(target.keys, words, { value: cause.value, paths, site, text });
      findings.push({
        id,
        rule: rule.id,
        severity: problem.severity ?? rule.severity,
        // A name of the user's may hold anything, and a finding is one line.
        message: told(messageOf(cause)).replace(/[\r\n]/g, ' '),
        file: site.file,
        line: site.line,
        column: site.column,
        nodes: [...cause.nodes],
        path: problem.path,
        paths,
        canSilence: isOwn,
        ...(fix && { fixLabel: told(fix.label), isFixSafe: fix.isSafe === true }),
      });
    }
    return { findings: findings.sort(inReadingOrder), fixes };
  }

  private trace(rule: Rule, problem: RuleProblem, node: CheckedNode): Trace {
    const known = this.traces.get(node.kind.family) ?? new Map<string, Trace>();
    this.traces.set(node.kind.family, known);
    // Which part of a text is at fault may depend on the node, and the message then does too.
    const key = [rule.id, problem.path, problem.related, problem.part && problem.message].join(' ');
    const traced = known.get(key) ?? trace(this.project, node.resolved, problem);
    if (!traced.isPersonal) known.set(key, traced);
    return traced;
  }
}
