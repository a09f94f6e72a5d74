import { Draft } from '../../../edit/draft';
import { readField, roleNames } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { dropEmptyScopeFile, findScopeFile } from '../../../edit/nodes/scope-file';
import { ownerOfClass } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { FieldOptions, RoleKey } from '../../../spec/setting';
import { sameValue } from '../../../yaml/python';

/** A scope whose nodes may have other interfaces than the rest. */
export interface Wiring {
  readonly scope: Scope;
  readonly role: 'compute' | 'control' | 'master';
  readonly who: string;
}

/** The roles and groups, and the racks and nodes with settings of their own. Each comes after those that it inherits from. */
export function wiringsOf(...projects: Project[]): Wiring[] {
  const all = projects.flatMap((project): Wiring[] => [
    ...(['compute', 'control', 'master'] as const).map((role): Wiring => {
      return { scope: { kind: 'role', role }, role, who: roleNames([{ role }]) };
    }),
    ...wiredRacks(project).map((rack): Wiring => {
      return { scope: { kind: 'rack', rack }, role: 'compute', who: `rack ${rack}` };
    }),
    ...project.groups.map((group): Wiring => {
      return { scope: { kind: 'group', group }, role: 'compute', who: `group ${group}` };
    }),
    ...ownWirings(project),
  ]);
  return [...new Map(all.map((each) => [each.who, each])).values()].filter(({ scope }) =>
    projects.every((project) => ScopedModel.of(project, scope).representatives.length > 0),
  );
}

function wiredRacks(project: Project): string[] {
  return project.racks.filter((rack) =>
    project.model.files.get(findScopeFile(project, { kind: 'rack', rack }) ?? '')?.includes('interface'),
  );
}

function ownWirings(project: Project): Wiring[] {
  return project.nodes.flatMap((node): Wiring[] => {
    const { name, hostname, role, group, file, source } = node;
    if (role === 'other' || role === 'master' || source === 'example') return [];
    const [usual] = ScopedModel.of(
      project,
      group ? { kind: 'group', group } : { kind: 'role', role },
    ).representatives;
    const isUsual =
      !project.model.files.get(file)?.includes('interface') &&
      project
        .contentOf(node)
        .classes.every(
          (each) =>
            ownerOfClass(each, 'racks') ||
            ownerOfClass(each, 'rack_controls') ||
            usual?.mergeOrder.includes(project.inventory.classFile(each) ?? ''),
        );
    return isUsual ? [] : [{ scope: { kind: 'node', node: name }, role, who: hostname }];
  });
}

/** Resets an override that has become the same as what it replaces, so that the scope follows that again. */
export function dropNeedlessOverride(
  draft: Draft,
  scope: Scope,
  keys: readonly RoleKey[],
  options: FieldOptions,
): void {
  const trial = new Draft(draft.project);
  resetField(trial, scope, keys, options);
  const [now, then] = [draft, trial].map(({ project }) => readField(project, scope, keys, options).raw);
  if (sameValue(now, then)) resetField(draft, scope, keys, options);
  dropEmptyScopeFile(draft, scope);
}
