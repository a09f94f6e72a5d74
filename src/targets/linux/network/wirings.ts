import { Draft } from '../../../edit/draft';
import { roleName } from '../../../edit/fields/narrower-overrides';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import type { FieldOptions, RoleKey } from '../../../edit/fields/setting';
import { Vantage } from '../../../edit/fields/vantage';
import { dropEmptyScopeFile } from '../../../edit/nodes/drop-empty-scope-file';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { sameValue } from '../../../yaml/python';

/** A scope whose nodes may have other interfaces than the rest. */
export interface Wiring {
  readonly scope: Scope;
  readonly role: 'compute' | 'control' | 'master';
  readonly who: string;
}

/** The roles, the groups, and the nodes with settings of their own. Each comes after those that it inherits from. */
export function wiringsOf(...projects: Project[]): Wiring[] {
  const all = projects.flatMap((project): Wiring[] => [
    ...(['compute', 'control', 'master'] as const).map((role): Wiring => {
      return { scope: { kind: 'role', role }, role, who: roleName(role) };
    }),
    ...project.groups.map((group): Wiring => {
      return { scope: { kind: 'group', group }, role: 'compute', who: `group ${group}` };
    }),
    ...ownWirings(project),
  ]);
  return [...new Map(all.map((each) => [each.who, each])).values()].filter(({ scope }) =>
    projects.every((project) => Vantage.of(project, scope).samples.length > 0),
  );
}

function ownWirings(project: Project): Wiring[] {
  return project.nodes.flatMap((node): Wiring[] => {
    const { name, hostname, role, group, file, source } = node;
    if (role === 'other' || role === 'master' || source === 'example') return [];
    const [usual] = Vantage.of(project, group ? { kind: 'group', group } : { kind: 'role', role }).samples;
    const isUsual =
      !project.model.files.get(file)?.includes('interface') &&
      project
        .contentOf(node)
        .classes.every((each) => usual?.mergeOrder.includes(project.inventory.classFile(each) ?? ''));
    return isUsual ? [] : [{ scope: { kind: 'node', node: name }, role, who: hostname }];
  });
}

/** Resets an override that has become the same as what it replaces, so that the scope follows that again. */
export function dropNeedlessOverride(
  draft: Draft,
  scope: Scope,
  targets: readonly RoleKey[],
  options: FieldOptions,
): void {
  const trial = new Draft(draft.project);
  resetField(trial, scope, targets, options);
  const [now, then] = [draft, trial].map(({ project }) => readField(project, scope, targets, options).raw);
  if (sameValue(now, then)) resetField(draft, scope, targets, options);
  dropEmptyScopeFile(draft, scope);
}
