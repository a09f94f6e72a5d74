import { ScopedModel } from '../../../edit/fields/scoped-model';
import { addressParam, networkParam, type Suffix, suffixOf } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Option } from '../../../spec/input';
import { dig } from '../../../yaml/value';
import { rolesIn } from './host-interface';

export function networkTitle(name: string): string {
  return `${name.charAt(0).toUpperCase()}${name.slice(1)} network`;
}

/** For each network, the reference to one of its facts, where every node concerned defines that. */
export function networkReferences(
  project: Project,
  scope: Scope,
  fact: 'address' | 'netmask' | 'gateway',
  suffixes: readonly Suffix[] = [''],
): Option[] {
  const nodes = ScopedModel.of(project, scope).representing(rolesIn(scope));
  return networksOf(project).flatMap(({ name }) => {
    if (!suffixes.includes(suffixOf(name))) return [];
    const param = fact === 'address' ? addressParam(name) : networkParam(name, fact);
    // A role that has no node yet will get its addresses with the first one.
    const isDefined = nodes.every(
      ({ node }) =>
        dig(node.parameters, '_param', param) || (fact === 'address' && !project.findNode(node.name)),
    );
    return isDefined ? { value: `_param:${param}`, label: networkTitle(name) } : [];
  });
}
