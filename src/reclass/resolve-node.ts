import { isMapping, type Mapping } from '../yaml/value';
import type { Chain, Step } from './class-chain';
import { Evaluation, type EvaluatedNode } from './evaluation';
import { mergeEntities } from './include-class';
import { OrderedEvaluation } from './ordered-evaluation';
import { faultOf, noFile, sectionSite, type Problem } from './problem';
import { orderMatters } from './referenced-mapping';
import type { Fault, ResolvedNode } from './resolved-node';
import type { Settings } from './settings';
import { dict, type Dict } from './tree';

export const noParameters = dict(new Map(), sectionSite(noFile, 'parameters'));

/** Classes this small at the end of a list, such as a node's own, are not worth resolving without the node. */
const smallClasses = 4000;

/** A node's trees, with its own file merged. */
export function treesOf({ last, entity }: Chain): {
  parameters: Dict;
  exports: Dict;
  applications: readonly string[];
} {
  const merged = mergeEntities(last.merged, { ...entity, classes: [] }, entity.negations);
  const { parameters = noParameters, exports = noParameters, applications } = merged;
  return { parameters, exports, applications };
}

export function resolveNode(chain: Chain, settings: Settings, answer: EvaluatedNode['answer']): ResolvedNode {
  const { name, entity, last, environment } = chain;
  const trees = treesOf(chain);
  let read = readSections(
    new Evaluation(trees.parameters, settings, { name, answer }, sharedEvaluation(last, settings)),
    trees.exports,
  );
  // What goes round in a circle would do so in any order.
  const isEndless = read.problems.some(({ kind }) => kind === 'reference-cycle' || kind === 'limit');
  if (read.dependsOnOrder && !isEndless) {
    const ordered = new OrderedEvaluation(trees.parameters, settings, { name, answer });
    read = readSections(ordered.resolveAll(), trees.exports);
  }
  last.reportedClasses ??= [
    ...new Set([...last.merged.classes, ...entity.classes.map((listed) => listed.name)]),
  ];
  return {
    name,
    file: entity.file.path,
    classes: last.reportedClasses,
    applications: trees.applications,
    environment,
    exports: read.exports,
    parameters: read.parameters,
    mergeOrder: last.mergeOrder.concat(entity.file.path),
    faults: distinct(chain.problems.concat(read.problems).map((problem) => faultOf(problem, entity.file))),
  };
}

function readSections(
  evaluation: Evaluation,
  exports: Dict,
): { parameters: Mapping; exports: Mapping; problems: Problem[]; dependsOnOrder: boolean } {
  const { result, problems } = evaluation.outcomes.watch(() =>
    [evaluation.root, exports].map((section) => evaluation.valueOf(section).value),
  );
  const [first, second] = result;
  return {
    parameters: isMapping(first) ? first : new Map(),
    exports: isMapping(second) ? second : new Map(),
    problems: problems.filter((problem) => problem !== orderMatters),
    dependsOnOrder: problems.includes(orderMatters),
  };
}

function sharedEvaluation(last: Step, settings: Settings): Evaluation {
  const lightest = last.weight - Math.min(smallClasses, last.weight / 20);
  let step = last;
  while (step.parent && step.parent.weight > lightest) step = step.parent;
  if (!step.evaluation) {
    step.evaluation = new Evaluation(step.merged.parameters ?? noParameters, settings, undefined);
    readSections(step.evaluation, step.merged.exports ?? noParameters);
  }
  return step.evaluation;
}

/** A value that references bring to several places meets the same trouble in each. */
function distinct(faults: Fault[]): Fault[] {
  if (faults.length < 2) return faults;
  return [
    ...new Map(faults.map((fault) => [`${fault.file}:${fault.line}:${fault.message}`, fault])).values(),
  ];
}
