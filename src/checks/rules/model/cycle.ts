import type { CheckedNode } from '../../../findings/checked-node';
import { faultProblem, faultsOf } from '../../../findings/faults';
import type { Rule, RuleProblem } from '../../../findings/rule';
import { keySite } from '../../../findings/trace';
import type { Project } from '../../../project/project';
import type { Fault } from '../../../reclass/resolved-node';

export default {
  id: 'cycle',
  severity: 'error',
  explanation:
    'A value may not lead back to itself through references, and a class may not include itself through other classes.',
  example: 'parameters:\n  _param:\n    hen: ${_param:egg}\n    egg: ${_param:hen}',

  *checkCluster({ project, samples }) {
    // Nodes enter one circle at different points, and so tell it in different orders.
    const circles = new Map<string, RuleProblem>();
    for (const node of samples) {
      for (const fault of faultsOf(node, 'class-cycle', 'reference-cycle')) {
        const steps = fault.message.match(/[\w:.-]*\w/g) ?? [];
        const circle = [...new Set(steps)].sort().join();
        const problem = circles.get(circle) ?? {
          ...faultProblem(fault),
          ...ownStep(project, node, fault, steps),
        };
        circles.set(circle, problem);
        yield { ...problem, nodes: node.kind.nodes };
      }
    }
  },
} satisfies Rule;

/** A step of the circle that is the user's to change, where it closes in a shared layer. */
function ownStep(
  project: Project,
  node: CheckedNode,
  fault: Fault,
  steps: string[],
): Pick<RuleProblem, 'place'> {
  if (project.isOwn(fault.file)) return {};
  const sites = steps
    .filter((step) => step.includes(':'))
    .map((step) => keySite(project, node.resolved, step.split(':')));
  const place = sites.find(({ file, sourcePath }) => sourcePath && project.isOwn(file));
  return place ? { place } : {};
}
