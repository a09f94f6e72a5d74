import type { CheckedNode, Kind } from '../findings/checked-node';
import type { Finding } from '../findings/finding';
import type { CheckedFile, Rule } from '../findings/rule';
import type { Project } from '../project/project';
import { positionAt } from '../yaml/locate';
import { parseYaml } from '../yaml/parse';
import { combine, regenerated } from './after-regeneration';
import { rules } from './all-rules';
import { type Checked, FindingList } from './finding-list';
import { NodeKinds } from './node-kinds';
import { KeyWalker } from './walk-keys';

export interface CheckProgress {
  readonly done: number;
  readonly total: number;
}

const rulesWith = (test: keyof Rule): Rule[] => rules.filter((rule) => rule[test]);
const nodeRules = rulesWith('checkNode');
const results = new WeakMap<Project, Checked>();

/** Returns whether the file had any problem. */
function checkFile(
  project: Project,
  file: string,
  nodes: readonly CheckedNode[],
  list: FindingList,
): boolean {
  const document = parseYaml(project.inventory.files.get(file) ?? '');
  const checked: CheckedFile = {
    file,
    document,
    project,
    placeAt: (offset) => ({ file, ...positionAt(document.text, offset) }),
  };
  let isFaulty = false;
  for (const rule of rulesWith('checkFile')) {
    // What follows a syntax error is read wrongly, and is not worth a finding.
    if (document.errors.length > 0 && !rule.readsBrokenFiles) continue;
    for (const problem of rule.checkFile?.(checked) ?? []) {
      list.add(rule, problem, nodes);
      isFaulty = true;
    }
  }
  return isFaulty;
}

/** The cluster's own classes, used or not, and every other file of the user's that a node merges. */
function* checkFiles(project: Project, kinds: readonly Kind[], list: FindingList): Generator<CheckProgress> {
  const folder = project.cluster === undefined ? 'classes/' : `classes/cluster/${project.cluster}/`;
  const users = new Map<string, Kind[]>();
  for (const file of project.inventory.files.keys()) {
    if (file.startsWith(folder) && project.inventory.classNameOf(file) !== undefined) users.set(file, []);
  }
  for (const kind of kinds) {
    for (const file of kind.nodes[0]?.resolved.mergeOrder.slice(0, -1) ?? []) {
      if (!users.get(file)?.push(kind)) users.set(file, [kind]);
    }
    // The files of one kind differ only in plain values, so all are clean if the first is.
    kind.nodes.every(
      (node) => node.listing.source === 'file' && checkFile(project, node.listing.file, [node], list),
    );
  }
  for (const [file, each] of users) {
    if (!project.isOwn(file)) continue;
    yield { done: project.nodes.length, total: project.nodes.length };
    checkFile(
      project,
      file,
      each.flatMap((kind) => kind.nodes),
      list,
    );
  }
}

function checkKind(project: Project, sample: CheckedNode, list: FindingList): void {
  const { nodes } = sample.kind;
  for (const rule of rules) {
    for (const problem of rule.checkFaults?.(sample, project) ?? []) list.add(rule, problem, nodes);
    if (!sample.isSound) continue;
    for (const problem of rule.checkSettings?.(sample) ?? []) list.add(rule, problem, nodes);
  }
}

function* runRules(project: Project): Generator<CheckProgress, Checked> {
  const list = new FindingList(project);
  const sorted = new NodeKinds(project);
  const keys = new KeyWalker(rulesWith('checkKey'));
  const { nodes } = sorted;
  const total = project.nodes.length;

  for (const listing of project.nodes) {
    const node = sorted.add(listing);
    for (const [rule, problem] of keys.walk(node.pillar)) list.add(rule, problem, [node]);
    // An example's addresses are made up, so only its settings are judged.
    if (node.isSound && listing.source !== 'example') {
      for (const rule of nodeRules)
        for (const problem of rule.checkNode?.(node) ?? []) list.add(rule, problem, [node]);
    }
    yield { done: nodes.length, total };
  }
  const { kinds } = sorted;
  const samples = kinds.flatMap((kind) => kind.nodes.slice(0, 1));
  for (const sample of samples) {
    checkKind(project, sample, list);
    yield { done: total, total };
  }
  yield* checkFiles(project, kinds, list);
  const machines = nodes.filter((node) => node.isSound && node.listing.source !== 'example');
  for (const rule of rulesWith('checkCluster')) {
    yield { done: total, total };
    for (const problem of rule.checkCluster?.({ project, nodes, machines, samples }) ?? []) {
      list.add(rule, problem, problem.nodes);
    }
  }
  return list.finish();
}

function* checkOnce(project: Project): Generator<CheckProgress, Checked> {
  const known = results.get(project);
  if (known) return known;
  const now = yield* runRules(project);
  const later = regenerated(project, now);
  const checked = later ? combine(project, now, later, yield* runRules(later)) : now;
  results.set(project, checked);
  return checked;
}

/** Checks a node at a time, so that the caller can show progress or stop. */
export function* checkInSteps(project: Project): Generator<CheckProgress, Finding[]> {
  return (yield* checkOnce(project)).findings;
}

export function findingsAndFixes(project: Project): Checked {
  const steps = checkOnce(project);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The mistakes in the cluster that the project shows. */
export function checkProject(project: Project): Finding[] {
  return findingsAndFixes(project).findings;
}
