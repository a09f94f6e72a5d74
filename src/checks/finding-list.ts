import type { CheckedNode, NodeFamily } from '../findings/checked-node';
import type { Finding, Severity } from '../findings/finding';
import type { Fix, Rule, RuleProblem, SourceLine } from '../findings/rule';
import { isSilenced } from '../findings/silence';
import type { CheckedTarget } from '../findings/target';
import { trace, type Trace } from '../findings/trace';
import type { Project } from '../project/project';
import { hideSecrets } from './hide-secrets';
import { type Cause, withoutRepeats } from './hiding';

export interface Checked {
  readonly findings: Finding[];
  /** By the id of their finding. */
  readonly fixes: ReadonlyMap<string, Fix>;
}

const mostPaths = 50;
/** Enough for one on every node. Many more would not fit in memory. */
const mostOfRule = 12_000;

/** Errors first, then in the order of the files. */
export function inReadingOrder(a: Finding, b: Finding): number {
  return a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file) || a.line - b.line;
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
  /** Past the limit, problems are counted without being traced, so some may have one cause. */
  private readonly leftOut = new Map<Rule, { count: number; severity: Severity; site: SourceLine }>();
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
    if (rule.needsRealLayers && node?.kind.isApproximate) return undefined;
    if (!problem.place && node?.restsOnFault(problem)) return undefined;
    if ((this.counts.get(rule) ?? 0) >= mostOfRule) return void this.leaveOut(rule, problem, node);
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

  private leaveOut(rule: Rule, problem: RuleProblem, node: CheckedNode | undefined): void {
    const known = this.leftOut.get(rule);
    const site = known?.site ?? problem.place ?? (node && this.trace(rule, problem, node).site);
    const severity = known?.severity === 'error' ? 'error' : (problem.severity ?? rule.severity);
    if (site) this.leftOut.set(rule, { count: (known?.count ?? 0) + 1, severity, site });
    if (node) this.repeated.set(problem, { family: node.kind.family, cause: undefined });
  }

  private causeAt(rule: Rule, problem: RuleProblem, site: SourceLine, node: CheckedNode | undefined): Cause {
    const { path, place } = problem;
    const value = path && node?.value(path);
    // Absent keys share the line of the mapping that should hold them.
    const apart = problem.cause ?? (node && !place && value === undefined ? path?.at(-1) : undefined);
    const severity = problem.severity ?? rule.severity;
    const parts = [
      rule.id,
      site.file,
      site.sourcePath?.join(':') ?? site.line,
      apart,
      severity !== rule.severity && severity,
    ];
    const id = parts.filter(Boolean).join(' ');
    const known = this.causes.get(id);
    if (known) return known;
    const cause: Cause = { id, rule, problem, severity, site, value, nodes: new Set(), paths: new Map() };
    this.counts.set(rule, (this.counts.get(rule) ?? 0) + 1);
    this.causes.set(id, cause);
    return cause;
  }

  /** The findings that no comment silences. */
  finish(): Checked {
    const { project, target } = this;
    const textOf = ({ site }: Cause): string => project.inventory.files.get(site.file) ?? '';
    const isTold = (cause: Cause): boolean => !isSilenced(textOf(cause), cause.site.line, cause.rule.id);
    const fixes = new Map<string, Fix>();
    const findings: Finding[] = [];

    for (const cause of withoutRepeats([...this.causes.values()]).filter(isTold)) {
      const { id, rule, problem, severity, site, value = null } = cause;
      const isOwn = project.isEditable(site.file);
      const fix = isOwn ? problem.fix?.(site, project) : undefined;
      if (fix) fixes.set(id, fix);
      const paths = [...cause.paths.values()];
      const told = (words: string): string =>
        rule.hidesOthersOnLine
          ? words
          : hideSecrets(target.keys, words, { value, paths, site, text: textOf(cause) });
      findings.push({
        id,
        rule: rule.id,
        severity,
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
    for (const [{ id }, { count, severity, site }] of this.leftOut) {
      const [listed, more] = [mostOfRule, count].map((number) => number.toLocaleString('en'));
      const message = `Only the first ${listed} findings of this rule are listed; from here on, up to ${more} more were left out.`;
      findings.push({
        id: `${id} left out`,
        rule: id,
        severity,
        message,
        file: site.file,
        line: site.line,
        nodes: [],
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
