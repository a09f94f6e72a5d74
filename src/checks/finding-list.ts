import type { Project } from '../cluster/project';
import type { Path } from '../yaml/value';
import type { CheckedNode, Kind } from './checked-node';
import type { Finding } from './finding';
import type { Fix, Problem, Rule, Site } from './rule';
import { isSilenced } from './silence';
import { trace, type Trace } from './trace';

export interface Checked {
  readonly findings: Finding[];
  /** By the id of their finding. */
  readonly fixes: ReadonlyMap<string, Fix>;
}

interface Cause {
  readonly rule: Rule;
  readonly problem: Problem;
  readonly site: Site;
  readonly nodes: Set<string>;
  readonly paths: Map<string, Path>;
}

const mostPaths = 50;

/** Gathers problems into findings, one for each cause. */
export class FindingList {
  private readonly causes = new Map<string, Cause>();
  private readonly traces = new Map<Kind, Map<string, Trace>>();

  constructor(private readonly project: Project) {}

  add(rule: Rule, problem: Problem, nodes: readonly CheckedNode[]): void {
    const [first] = nodes;
    if (rule.needsRealLayers && first?.kind.isApproximate) return;
    const traced = problem.place || !first ? undefined : this.trace(rule, problem, first);
    const site = problem.place ?? traced?.site;
    if (!site || traced?.isGuess || this.project.isStandIn(site.file)) return;
    if (rule.ownFilesOnly && !this.project.isEditable(site.file)) return;

    const id =
      `${rule.id} ${site.file} ${site.sourcePath?.join(':') ?? site.line} ${problem.cause ?? ''}`.trim();
    const cause = this.causes.get(id) ?? { rule, problem, site, nodes: new Set(), paths: new Map() };
    this.causes.set(id, cause);
    for (const node of nodes) cause.nodes.add(node.name);
    if (!problem.path || cause.paths.has(problem.path.join(':')) || cause.paths.size >= mostPaths) return;
    for (const path of [problem.path, ...(traced?.paths ?? [])]) cause.paths.set(path.join(':'), path);
  }

  /** The findings that no comment silences: errors first, then in the order of the files. */
  finish(): Checked {
    const { project } = this;
    const marks = ({ site, problem }: Cause): string[] => [
      `${site.file}:${site.line}`,
      ...(problem.path ? [problem.path.slice(0, problem.isAboutKey ? -1 : undefined).join(':')] : []),
    ];
    const explained = new Set(
      [...this.causes.values()].flatMap((cause) => (cause.rule.isLastResort ? [] : marks(cause))),
    );
    const fixes = new Map<string, Fix>();
    const findings: Finding[] = [];

    for (const [id, cause] of this.causes) {
      const { rule, problem, site } = cause;
      if (rule.isLastResort && marks(cause).some((mark) => explained.has(mark))) continue;
      if (isSilenced(project.inventory.files.get(site.file) ?? '', site.line, rule.id)) continue;
      const isOwn = project.isEditable(site.file);
      const fix = isOwn ? problem.fix?.(site, project) : undefined;
      if (fix) fixes.set(id, fix);
      findings.push({
        id,
        rule: rule.id,
        severity: problem.severity ?? rule.severity,
        message: problem.message,
        file: site.file,
        line: site.line,
        column: site.column,
        nodes: [...cause.nodes],
        path: problem.path,
        paths: [...cause.paths.values()],
        canSilence: isOwn,
        ...(fix && { fixLabel: fix.label, isFixSafe: !fix.needsDecision }),
      });
    }
    findings.sort(
      (a, b) => a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file) || a.line - b.line,
    );
    return { findings, fixes };
  }

  private trace(rule: Rule, problem: Problem, node: CheckedNode): Trace {
    const known = this.traces.get(node.kind) ?? new Map<string, Trace>();
    this.traces.set(node.kind, known);
    // Which part of a text is at fault may depend on the node, and the message then does too.
    const key = [rule.id, problem.path, problem.related, problem.part && problem.message].join(' ');
    const traced = known.get(key) ?? trace(this.project, node.resolved, problem);
    if (!traced.isPersonal) known.set(key, traced);
    return traced;
  }
}
