import type { CheckedNode, Kind } from '../findings/checked-node';
import type { Finding } from '../findings/finding';
import type { CheckedFile, Rule } from '../findings/rule';
import { clusterFolder } from '../project/class-names';
import type { Project } from '../project/project';
import { runToEnd } from '../project/run-to-end';
import type { ClusterNode } from '../spec/cluster-node';
import { groupBy } from '../spec/group-by';
import { targetOf } from '../targets/all-targets';
import { positionAt } from '../yaml/locate';
import { rules as allRules, rulesFor } from './all-rules';
import { type Checked, FindingList, inReadingOrder } from './finding-list';
import { NodeKinds } from './node-kinds';
import { KeyWalker, type Report } from './walk-keys';

export interface CheckProgress {
  readonly done: number;
  readonly total: number;
}

const results = new WeakMap<Project, Checked>();

/** Returns whether the file had any problem. */
function checkFile(
  list: FindingList,
  rules: readonly Rule[],
  file: string,
  nodes: readonly CheckedNode[],
): boolean {
  const { project } = list;
  const document = project.documentOf(file);
  const placeAt: CheckedFile['placeAt'] = (offset) => ({ file, ...positionAt(document.text, offset) });
  // What follows a syntax error is read wrongly, and is not worth a finding.
  return rules
    .filter((rule) => document.errors.length === 0 || rule.readsBrokenFiles)
    .map((rule) => list.addAll(rule, rule.checkFile?.({ file, document, project, placeAt }), nodes))
    .includes(true);
}

/** The cluster's own classes, used or not, and every other class of the user's that a node merges. */
function ownClasses(project: Project, kinds: readonly Kind[]): [file: string, users: Kind[]][] {
  const { inventory, cluster } = project;
  const folder = cluster === undefined ? 'classes/' : clusterFolder(cluster);
  const users = new Map<string, Kind[]>();
  for (const file of inventory.files.keys()) {
    if (file.startsWith(folder) && inventory.classNameOf(file) !== undefined) users.set(file, []);
  }
  for (const kind of kinds) {
    for (const file of kind.nodes[0]?.resolved.mergeOrder.slice(0, -1) ?? []) {
      if (!users.get(file)?.push(kind)) users.set(file, [kind]);
    }
  }
  return [...users].filter(([file]) => project.isOwn(file));
}

function* runRules(project: Project): Generator<CheckProgress, Checked> {
  const target = targetOf(project);
  const rules = rulesFor(target).map((rule): Rule =>
    target.checks.errors?.includes(rule.id) ? { ...rule, severity: 'error' } : rule,
  );
  const rulesWith = (test: keyof Rule): Rule[] => rules.filter((rule) => test in rule);
  const list = new FindingList(project, target);
  const sorted = new NodeKinds(project, target);
  const nodeRules = rulesWith('checkNode');
  const total = project.nodes.length;
  const nodes: CheckedNode[] = [];
  const keys = new KeyWalker(rulesWith('checkKey'), target, [], target.keys);
  const reports = new Map<ClusterNode, readonly Report[]>();

  // A node differs least from the others of its rack.
  for (const listing of [...groupBy(project.nodes, ({ rack }) => rack).values()].flat()) {
    reports.set(listing, keys.walk(project.resolve(listing.name).parameters));
    yield { done: reports.size, total };
  }
  const progress = { done: total, total };
  for (const listing of project.nodes) {
    const node = sorted.add(listing);
    nodes.push(node);
    for (const [rule, problem] of reports.get(listing) ?? []) list.add(rule, problem, [node]);
    if (node.isMachine) for (const rule of nodeRules) list.addAll(rule, rule.checkNode?.(node), [node]);
    yield progress;
  }
  const { kinds } = sorted;
  const samples = kinds.flatMap((kind) => kind.nodes.slice(0, 1));
  const fileRules = rulesWith('checkFile');
  for (const sample of samples) {
    for (const rule of rules) {
      list.addAll(rule, rule.checkFaults?.(sample, project), sample.kind.nodes);
      if (sample.isSound) list.addAll(rule, rule.checkSettings?.(sample), sample.kind.nodes);
    }
    // The files of one kind differ only in plain values, so all are clean if the first is.
    sample.kind.nodes.every(
      (node) => node.listing.source === 'file' && checkFile(list, fileRules, node.listing.file, [node]),
    );
    yield progress;
  }
  for (const [file, users] of ownClasses(project, kinds)) {
    yield progress;
    checkFile(
      list,
      fileRules,
      file,
      users.flatMap((kind) => kind.nodes),
    );
  }
  const cluster = { project, nodes, samples, machines: nodes.filter((node) => node.isMachine) };
  for (const rule of rulesWith('checkCluster')) {
    yield progress;
    for (const problem of rule.checkCluster?.(cluster) ?? []) list.add(rule, problem, problem.nodes);
  }
  return list.finish();
}

/**
 * A mistake in a declaration shows only after regeneration, and much that seems wrong before it is only
 * the staleness. So of the findings before, we keep those about the files as they stand.
 */
function combine(project: Project, now: Checked, later: Project, then: Checked): Checked {
  const isAboutModel = (rule: string): boolean =>
    allRules.some(({ id, topic }) => id === rule && topic === 'model');
  const isRewritten = (file: string): boolean =>
    project.model.files.get(file) !== later.model.files.get(file);
  const kept = now.findings.filter(({ rule, file }) => isAboutModel(rule) || isRewritten(file));
  const ids = new Set(kept.map(({ id }) => id));
  const added = then.findings.filter(({ id, file }) => !ids.has(id) && !isRewritten(file));
  return {
    findings: [...kept, ...added].sort(inReadingOrder),
    fixes: new Map([...then.fixes, ...[...now.fixes].filter(([id]) => ids.has(id))]),
  };
}

function* checkOnce(project: Project): Generator<CheckProgress, Checked> {
  const known = results.get(project);
  if (known) return known;
  const now = yield* runRules(project);
  const later = targetOf(project).checks.regenerated?.(project, now.findings);
  const checked = later ? combine(project, now, later, yield* runRules(later)) : now;
  results.set(project, checked);
  return checked;
}

/** Checks a node at a time, so that the caller can show progress or stop. */
export function* checkInSteps(project: Project): Generator<CheckProgress, Finding[]> {
  return (yield* checkOnce(project)).findings;
}

export function findingsAndFixes(project: Project): Checked {
  return runToEnd(checkOnce(project));
}

/** The mistakes in the cluster that the project shows. */
export function checkProject(project: Project): Finding[] {
  return findingsAndFixes(project).findings;
}
