import { newSecret } from '../../edit/new-secret';
import type { CheckedNode } from '../../findings/checked-node';
import type { Near } from '../../findings/nearest';
import type { Fix, SourceLine } from '../../findings/rule';
import { keySite, siteOf } from '../../findings/trace';
import { networkOfParam } from '../../project/network-names';
import type { Project } from '../../project/project';
import { keyAt } from '../../spec/describe-key';
import { entriesOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { referencedParameters } from '../facts/referenced-parameters';

/** A parameter that is defined, but under a misspelt name that nothing refers to. */
export function misspeltDefinition(
  project: Project,
  node: CheckedNode,
  near: Near | undefined,
): SourceLine | undefined {
  if (!near?.isCertain || !near.name.startsWith('_param:')) return undefined;
  if (referencedParameters(project).has(near.name.slice('_param:'.length))) return undefined;
  const site = keySite(project, node.resolved, near.name.split(':'));
  return project.isEditable(site.file) ? site : undefined;
}

/** A node's own file for its address, and otherwise the shared class that holds the most similar name. */
export function whereToDefine(
  project: Project,
  nodes: readonly CheckedNode[],
  name: string,
): string | undefined {
  const [first, second] = nodes;
  if (networkOfParam(name) !== undefined)
    return second || first?.listing.source !== 'file' ? undefined : first.listing.file;
  const orders = [...new Set(nodes.map(({ kind }) => kind.nodes[0]?.resolved.mergeOrder))];
  const shared = (orders[0] ?? [])
    .slice(0, -1)
    .filter((file) => project.isEditable(file) && orders.every((order) => order?.includes(file)));
  const letters = [...`${name} `];
  const commonStart = (other: string): number =>
    letters.findIndex((letter, index) => letter !== other[index]);
  const likeness = (file: string): number =>
    entriesOf(dig(project.documentOf(file).value, 'parameters', '_param')).reduce(
      (most, [other]) => Math.max(most, commonStart(other)),
      -1,
    );
  return shared.map((file) => [file, likeness(file)] as const).sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function defineParameter(project: Project, target: string, name: string): Fix {
  const isSecret = keyAt(project.target.keys, ['_param', name])?.secret === true;
  return {
    label: isSecret ? `Define ${name} as a new secret` : `Define ${name}`,
    apply(draft) {
      draft.edit(target, { set: ['parameters', '_param', name], value: isSecret ? newSecret() : blankValue });
      if (isSecret) return;
      const place = siteOf(draft.project, target, ['parameters', '_param', name]);
      draft.note(`Replace ${blankValue} with the value of ${name}.`, { file: target, line: place.line });
    },
  };
}

/** Stands where only the user knows the value. It is a finding until they replace it. */
export const blankValue = 'FILL_ME_IN';
