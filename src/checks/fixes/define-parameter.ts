import { networkOfParam } from '../../cluster/addresses/network-names';
import type { Project } from '../../cluster/project';
import { describeParameter } from '../../cluster/schema/parameter-keys';
import { newSecret } from '../../cluster/secrets/new-secret';
import type { CheckedNode } from '../checked-node';
import { referencedParameters } from '../facts/referenced-parameters';
import type { Near } from '../nearest';
import type { Fix, Site } from '../rule';
import { keySite, siteOf } from '../trace';

/** A parameter that is defined, but under a misspelt name that nothing refers to. */
export function misspeltDefinition(
  project: Project,
  node: CheckedNode,
  near: Near | undefined,
): Site | undefined {
  if (!near?.isCertain || !near.name.startsWith('_param:')) return undefined;
  if (referencedParameters(project).has(near.name.slice('_param:'.length))) return undefined;
  const site = keySite(project, node.resolved, near.name.split(':'));
  return project.isEditable(site.file) ? site : undefined;
}

/** Defines a parameter in the node's own file where its peers do so, or else for the whole cluster. */
export function defineParameter(
  project: Project,
  nodes: readonly CheckedNode[],
  name: string,
): Fix | undefined {
  const file = project.clusterFile;
  const isInReach = (node: CheckedNode): boolean =>
    file !== undefined && node.resolved.mergeOrder.includes(file);
  const [only, second] = nodes;
  const isPersonal = networkOfParam(name) !== undefined;
  const target = isPersonal
    ? second
      ? undefined
      : only?.listing.file
    : nodes.every(isInReach)
      ? file
      : undefined;
  if (target === undefined || !project.isEditable(target)) return undefined;

  const isSecret = describeParameter(name)?.secret === true;
  return {
    label: isSecret ? `Define ${name} as a new secret` : `Define ${name}`,
    needsDecision: true,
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
