import { isMapping, type Mapping } from '../yaml/value';
import type { Chain, Step } from './class-chain';
import { type EvaluatedNode, Evaluation } from './evaluation';
import { mergeEntities } from './include-class';
import { resolverLimits } from './limits';
import { OrderedEvaluation } from './ordered-evaluation';
import { faultOf, noFile, sectionSite, type TreeProblem } from './problem';
import { orderMatters } from './referenced-mapping';
import type { Fault, ResolvedNode } from './resolved-node';
import type { Settings } from './settings';
import { type EarlierEvaluations, sharedStep } from './shared-evaluations';
import { dict, type Dict } from './tree';
import { charge } from './work-budget';

const noParameters = dict(new Map(), sectionSite(noFile, 'parameters'));

/** A node's trees, with its own file merged. */
export function treesOf({ last, entity }: Chain): {
  parameters: Dict;
  exports: Dict;
  applications: readonly string[];
} {
  const merged = mergeEntities(last.merged, { ...entity, classes: [] }, 'once', entity.negations);
  const { parameters = noParameters, exports = noParameters, applications } = merged;
  return { parameters, exports, applications };
}

export function resolveNode(
  chain: Chain,
  settings: Settings,
  beforeEdit: EarlierEvaluations,
  answer: EvaluatedNode['answer'],
): ResolvedNode {
  const { name, entity, last, environment } = chain;
  const trees = treesOf(chain);
  const readFrom = (shared: Evaluation): Sections =>
    readSections(new Evaluation(trees.parameters, settings, { name, answer }, shared), trees.exports);
  const step = sharedStep(last);
  step.served++;
  const start = step.evaluation ? undefined : beforeEdit.startFor(step);
  let read = start && readFrom(start);
  if (start && read && (read.isEndless || read.work > start.outcomes.count / 4)) beforeEdit.withdraw(step);
  if (!read || read.isEndless) read = readFrom(sharedEvaluation(step, settings, beforeEdit));
  // What goes round in a circle would do so in any order.
  if (read.dependsOnOrder && !read.isEndless) {
    const ordered = new OrderedEvaluation(trees.parameters, settings, { name, answer });
    read = readSections(ordered.resolveAll(), trees.exports);
  }
  last.reportedClasses ??= [
    ...new Set([...last.merged.classes, ...entity.classes.map((listed) => listed.name)]),
  ];
  const faultsOf = (problems: readonly TreeProblem[]): Fault[] => {
    const told = problems.slice(0, resolverLimits.faults);
    charge(told.length * 8);
    return told.map((problem) => faultOf(problem, entity.file));
  };
  return {
    name,
    file: entity.file.path,
    classes: last.reportedClasses,
    applications: trees.applications,
    environment,
    exports: read.exports,
    parameters: read.parameters,
    size: read.size,
    mergeOrder: last.mergeOrder.concat(entity.file.path),
    faults: distinct([...faultsOf(chain.problems), ...faultsOf(read.problems).sort(byPlace)]),
  };
}

interface Sections {
  readonly parameters: Mapping;
  readonly exports: Mapping;
  readonly size: number;
  readonly problems: readonly TreeProblem[];
  readonly dependsOnOrder: boolean;
  /** It met a circle or a limit, so where it stopped depends on where it started. */
  readonly isEndless: boolean;
  readonly work: number;
}

function readSections(evaluation: Evaluation, exports: Dict): Sections {
  const { result, problems } = evaluation.outcomes.watch(() =>
    [evaluation.root, exports].map((section) => evaluation.valueOf(section)),
  );
  const [first, second] = result.map(({ value }) => value);
  return {
    parameters: isMapping(first) ? first : new Map(),
    exports: isMapping(second) ? second : new Map(),
    size: result.reduce((sum, { size }) => sum + size, 0),
    problems: problems.filter((problem) => problem !== orderMatters),
    dependsOnOrder: problems.includes(orderMatters),
    isEndless: problems.some(
      (problem) => problem !== orderMatters && ['reference-cycle', 'limit'].includes(problem.kind),
    ),
    work: evaluation.outcomes.count,
  };
}

function sharedEvaluation(step: Step, settings: Settings, beforeEdit: EarlierEvaluations): Evaluation {
  if (!step.evaluation) {
    const evaluation = new Evaluation(step.merged.parameters ?? noParameters, settings, undefined);
    const { isEndless } = readSections(evaluation, step.merged.exports ?? noParameters);
    // Not before, since the budget may run out halfway.
    step.evaluation = evaluation;
    if (!isEndless) beforeEdit.offer(step, evaluation);
  }
  return step.evaluation;
}

/** The order in which they were met depends on what earlier inventories had resolved. */
function byPlace(a: Fault, b: Fault): number {
  const compare = (first: string, second: string): number => Number(first > second) - Number(first < second);
  return compare(a.file, b.file) || a.line - b.line || compare(a.message, b.message);
}

/** A value that references bring to several places meets the same trouble in each. */
function distinct(faults: Fault[]): Fault[] {
  if (faults.length < 2) return faults;
  return [
    ...new Map(faults.map((fault) => [`${fault.file}:${fault.line}:${fault.message}`, fault])).values(),
  ];
}
