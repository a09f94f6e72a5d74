import type { CheckedNode } from '../../../findings/checked-node';
import { declarationOf } from '../../../findings/declaration-of';
import { renameKey, replaceOnLine } from '../../../findings/edit-entry';
import { problemOf } from '../../../findings/faults';
import { lackedByRealNodes, missingReferences, nearestReference } from '../../../findings/missing-references';
import type { ClusterProblem, Rule } from '../../../findings/rule';
import { siteOf } from '../../../findings/trace';
import { suggesting } from '../../../findings/wording';
import type { Project } from '../../../project/project';
import type { Fault } from '../../../reclass/resolved-node';
import { keyAt } from '../../../spec/describe-key';
import { defineParameter, misspeltDefinition, whereToDefine } from '../../fixes/define-parameter';

export default {
  id: 'missing-reference',
  severity: 'error',
  explanation:
    'A ${…} must name a key that the node has. A parameter that one role defines is not there for another role.',
  example: 'parameters:\n  _param:\n    motto: ${_param:cluster_nmae}',

  *checkCluster({ project, samples }) {
    const lacks = new Map<string, Lack>();
    for (const node of samples) {
      for (const fault of missingReferences(node)) {
        const { subject = '' } = fault;
        const lack = lacks.get(subject) ?? { reference: subject, faults: [], samples: new Set(), node };
        lacks.set(subject, lack);
        lack.faults.push(fault);
        lack.samples.add(node);
      }
    }
    const lacked = lackedByRealNodes(samples);
    for (const lack of lacks.values()) {
      if (lacked.has(lack.reference)) yield* problemsOf(project, lack);
    }
  },
} satisfies Rule;

interface Lack {
  readonly reference: string;
  readonly faults: Fault[];
  readonly samples: Set<CheckedNode>;
  readonly node: CheckedNode;
}

/** The slip may be in the reference, in the definition's name, or there may be no definition. */
function* problemsOf(
  project: Project,
  { reference, faults, samples, node }: Lack,
): Generator<ClusterProblem> {
  const near = nearestReference(node, reference);
  const own = faults.filter(({ file }) => project.isOwn(file));
  const fault = own[0] ?? faults[0];
  // The real system layer may define what the stand-in does not.
  if (!fault || (node.kind.isApproximate && !(near?.isCertain && own.length > 0))) return;

  const nodes = [...samples].flatMap((sample) =>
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
      yield { ...common, message: message + suggesting(near.name), place: problemOf(each).place, fix };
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
        target && !isUseAtFault ? siteOf(project, target, ['parameters', '_param']) : problemOf(fault).place,
      fix: () => (name && target && !isGenerated ? defineParameter(project, target, name) : undefined),
    };
  }
}
