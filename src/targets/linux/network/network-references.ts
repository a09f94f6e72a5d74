import { ScopedModel } from '../../../edit/fields/scoped-model';
import { addressParam } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { Option } from '../../../spec/input';
import type { RoleKey } from '../../../spec/setting';
import { dig } from '../../../yaml/value';

export function networkTitle(name: string): string {
  return `${name.charAt(0).toUpperCase()}${name.slice(1)} network`;
}

/** For each network, the reference to one of its facts, where every node concerned defines that. */
export function networkReferences(
  project: Project,
  scope: Scope,
  role: RoleKey['role'],
  fact: 'address' | 'netmask' | 'gateway',
): Option[] {
  const samples = ScopedModel.of(project, scope).representing(role);
  return networksOf(project).flatMap(({ name }) => {
    const param = fact === 'address' ? addressParam(name) : `${name}_network_${fact}`;
    // A role that has no node yet will get its addresses with the first one.
    const isDefined = samples.every(
      ({ node }) =>
        dig(node.parameters, '_param', param) || (fact === 'address' && !project.findNode(node.name)),
    );
    return isDefined ? { value: `_param:${param}`, label: networkTitle(name) } : [];
  });
}
