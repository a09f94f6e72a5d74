import type { Project } from '../project/project';
import { classMappingPath } from '../project/storage/class-mapping';
import { declarationsPath } from '../project/storage/declarations';
import type { Fault, FaultKind } from '../reclass/resolved-node';
import { entriesOf } from '../yaml/plain';
import { pythonStr } from '../yaml/python';
import { dig } from '../yaml/value';
import type { CheckedNode } from './checked-node';
import type { RuleProblem, SourceLine } from './rule';
import { declarationOf, keySite } from './trace';

export function faultsOf(node: CheckedNode, ...kinds: FaultKind[]): Fault[] {
  return node.resolved.faults.filter((fault) => kinds.includes(fault.kind));
}

/** A fault in reclass's own terms. */
export function faultProblem({ message, path, file, line, column }: Fault): RuleProblem {
  return { message, path, place: { file, line, column } };
}

/** The `class_mapping` rule that gives an example node its classes. */
export function mappingRuleOf(project: Project, node: CheckedNode): string | undefined {
  const rules = entriesOf(dig(project.master?.parameters, ...classMappingPath)).filter(([, rule]) =>
    dig(rule, 'node_class'),
  );
  const fits = ([, rule]: (typeof rules)[number]): boolean =>
    node.hostname.startsWith(
      pythonStr(dig(rule, 'expression') ?? null)
        .split('__')
        .at(-1) ?? '',
    );
  return (rules.find(fits) ?? rules[0])?.[0];
}

function matchesDeclaration(project: Project, { listing }: CheckedNode): boolean {
  const declared = declarationOf(project, listing)?.classes.join();
  return (
    listing.file.startsWith('nodes/_generated/') && declared === project.contentOf(listing).classes.join()
  );
}

/** The entry from which the Salt master writes a node's class list. */
export function declaringSite(project: Project, node: CheckedNode): SourceLine | undefined {
  const key = declarationOf(project, node.listing)?.keys[0];
  const rule = node.listing.source === 'example' ? mappingRuleOf(project, node) : undefined;
  const path = rule
    ? [...classMappingPath, rule, 'node_class']
    : key && [...declarationsPath, key, 'classes'];
  if (!path || !project.master || (key && !matchesDeclaration(project, node))) return undefined;
  return keySite(project, project.master, path);
}
