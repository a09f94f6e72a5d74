import type { CheckedNode } from '../../../findings/checked-node';
import { renameKey, replaceOnLine } from '../../../findings/edit-entry';
import { faultProblem } from '../../../findings/faults';
import { lackedByRealNodes, missingReferences, nearestReference } from '../../../findings/missing-references';
import type { ClusterProblem, Rule } from '../../../findings/rule';
import { declarationOf, siteOf } from '../../../findings/trace';
import { suggesting } from '../../../findings/wording';
import type { Project } from '../../../project/project';
import type { Fault } from '../../../reclass/resolved-node';
import { keyAt } from '../../../spec/describe-key';
import { groupBy } from '../../../spec/group-by';
import { defineParameter, misspeltDefinition, whereToDefine } from '../../fixes/define-parameter';

export default {
  id: 'missing-reference',
  severity: 'error',
  explanation:
    'A ${…} must name a key that the node has. A parameter that one role defines is not there for another role.',
  example: 'parameters:\n  _param:\n    motto: ${_param:cluster_nmae}',

  *checkCluster({ project, samples }) {
    const lacks = samples.flatMap((node) => missingReferences(node).map((fault) => ({ node, fault })));
    const lacked = lackedByRealNodes(samples);
    for (const [reference = '', some] of groupBy(lacks, ({ fault }) => fault.subject)) {
      if (lacked.has(reference)) yield* problemsOf(project, reference, some);
    }
  },
} satisfies Rule;

interface Lack {
  readonly node: CheckedNode;
  readonly fault: Fault;
}

/** The slip may be in the reference, in the definition's name, or there may be no definition. */
function* problemsOf(
  project: Project,
  reference: string,
  lacks: readonly [Lack, ...Lack[]],
): Generator<ClusterProblem> {
  const [{ node }] = lacks;
  const faults = lacks.map(({ fault }) => fault);
  const near = nearestReference(node, reference);
  const own = faults.filter(({ file }) => project.isOwn(file));
  const fault = own[0] ?? lacks[0].fault;
  // The real system layer may define what the stand-in does not.
  if (node.kind.isApproximate && !(near?.isCertain && own.length > 0)) return;

  const nodes = [...new Set(lacks.map((lack) => lack.node))].flatMap((sample) =>
    sample.listing.source === 'example' ? [] : sample.kind.nodes,
  );
  const name = /^_param:([^:]+)$/.exec(reference)?.[1];
  const message = `\${${reference}} is not defined, so reclass refuses the node`;
  const common = { nodes, path: fault.path, cause: reference };
  const definition = misspeltDefinition(project, node, near);
  const isKnown = (parameter = ''): boolean =>
    keyAt(project.target.keys, ['_param', parameter]) !== undefined;
  const isSpeltRight =
    own.length < faults.length ||
    new Set(own.map(({ file, line }) => file + line)).size > 1 ||
    (isKnown(name) && !isKnown(near?.name.slice('_param:'.length)));

  if (definition && name && isSpeltRight) {
    yield {
      ...common,
      message: `${message}; ${near?.name} looks like a misspelling of it.`,
      place: definition,
      fix: renameKey(name),
    };
  } else if (near?.isCertain && own.length > 0) {
    const fix = replaceOnLine(reference, near.name, `Change it to \${${near.name}}`);
    for (const each of own)
      yield { ...common, message: message + suggesting(near.name), place: faultProblem(each).place, fix };
  } else {
    const target = name && whereToDefine(project, nodes, name);
    const isUseAtFault = own.length > 0 && target !== node.listing.file;
    const user = isUseAtFault ? '' : ` (${project.inventory.classNameOf(fault.file) ?? fault.file} needs it)`;
    // A generated file gets its parameters from its declaration.
    const isGenerated = target === node.listing.file && declarationOf(project, node.listing);
    yield {
      ...common,
      message: message + user + (near ? `; the nearest name is ${near.name}.` : '.'),
      place:
        target && !isUseAtFault
          ? siteOf(project, target, ['parameters', '_param'])
          : faultProblem(fault).place,
      fix: () => (name && target && !isGenerated ? defineParameter(project, target, name) : undefined),
    };
  }
}
