import type { Project } from '../../../cluster/project';
import { describeParameter } from '../../../cluster/schema/parameter-keys';
import type { Fault } from '../../../reclass/resolved-node';
import type { CheckedNode } from '../../checked-node';
import { problemOf } from '../../facts/faults';
import { isLackedByExamplesOnly, missingReferences, nearestReference } from '../../facts/missing-references';
import { defineParameter, misspeltDefinition } from '../../fixes/define-parameter';
import { renameKey, replaceOnLine } from '../../fixes/edit-entry';
import type { Rule, Site } from '../../rule';
import { siteOf } from '../../trace';
import { suggesting } from '../../wording';

export default {
  id: 'missing-reference',
  severity: 'error',
  explanation:
    'A ${…} must name a key that the node has. A parameter that one role defines is not there for another role.',
  example: 'parameters:\n  _param:\n    motto: ${_param:cluster_nmae}',

  *checkCluster({ project, samples }) {
    const lacks = new Map<string, { faults: Fault[]; kinds: Set<CheckedNode>; node: CheckedNode }>();
    for (const node of samples) {
      for (const fault of missingReferences(node)) {
        const lack = lacks.get(fault.subject ?? '') ?? { faults: [], kinds: new Set(), node };
        lacks.set(fault.subject ?? '', lack);
        lack.faults.push(fault);
        lack.kinds.add(node);
      }
    }
    for (const [reference, { faults, kinds, node }] of lacks) {
      const near = nearestReference(node, reference);
      // The real system layer may define what the stand-in does not.
      if (node.kind.isApproximate && !near?.isCertain) continue;
      const fault = faults.find(({ file }) => project.isEditable(file)) ?? faults[0];
      if (!fault || isLackedByExamplesOnly(samples, reference)) continue;

      const nodes = [...kinds].flatMap((sample) => sample.kind.nodes);
      const name = /^_param:([^:]+)$/.exec(reference)?.[1];
      const message = `\${${reference}} is not defined, so reclass refuses the node`;
      const common = { nodes, path: fault.path, cause: reference };
      const definition = misspeltDefinition(project, node, near);
      // A reference that stands only once is as likely to be the slip as a definition that nothing uses.
      const isWellKnown =
        name && (describeParameter(name) ?? faults.some(({ file }) => !project.isEditable(file)));
      if (definition && name && isWellKnown && !describeParameter(near?.name.slice('_param:'.length) ?? '')) {
        yield {
          ...common,
          message: `${message}; ${near?.name} looks like a misspelling of it.`,
          place: definition,
          fix: renameKey(name),
        };
      } else if (near?.isCertain && project.isEditable(fault.file)) {
        const fix = replaceOnLine(reference, near.name, `Change it to \${${near.name}}`);
        for (const { file, line, column } of faults) {
          yield { ...common, message: message + suggesting(near.name), place: { file, line, column }, fix };
        }
      } else {
        const place = project.isEditable(fault.file)
          ? problemOf(fault).place
          : (whereToDefine(project, nodes) ?? problemOf(fault).place);
        const user = project.isEditable(fault.file)
          ? ''
          : ` (${project.inventory.classNameOf(fault.file) ?? fault.file} needs it)`;
        const hint = near ? `; the nearest name is ${near.name}.` : '.';
        yield {
          ...common,
          message: message + user + hint,
          place,
          fix: () => (name ? defineParameter(project, nodes, name) : undefined),
        };
      }
    }
  },
} satisfies Rule;

/** The `_param` block that reaches just these nodes, for a reference that a shared layer makes. */
function whereToDefine(project: Project, nodes: readonly CheckedNode[]): Site | undefined {
  const file =
    nodes.length === 1 && nodes[0]?.listing.source === 'file' ? nodes[0].listing.file : project.clusterFile;
  return file === undefined ? undefined : siteOf(project, file, ['parameters', '_param']);
}
