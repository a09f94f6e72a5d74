import {
  ownClass,
  type OwnClassKind,
  ownClassKindOf,
  ownerOfClass,
  sharedClasses,
} from '../../project/class-names';
import type { Project } from '../../project/project';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode, Role, Scope } from '../../spec/cluster-node';
import type { RoleKey } from '../../spec/setting';
import { editYaml } from '../../yaml/edit';
import { parseYaml } from '../../yaml/parse';
import { sameValue } from '../../yaml/python';
import { dig } from '../../yaml/value';
import { findScopeFile } from '../nodes/scope-file';
import type { Layer, LayeredNode } from './layers';

/**
 * A node that stands for all of its role in a scope. It is resolved only when a value is needed:
 * the Salt master's pillar grows with the cluster, and most fields ask only which files it merges.
 */
export class Representative implements LayeredNode {
  readonly mergeOrder: readonly string[];
  #resolved: ResolvedNode | undefined;
  #roots: readonly Layer[] | undefined;

  /** `text` takes the place of the node's own file. */
  constructor(
    private readonly project: Project,
    readonly role: Role,
    readonly name: string,
    text?: string,
  ) {
    this.#resolved = text === undefined ? undefined : project.inventory.resolveText(name, text);
    this.mergeOrder = this.#resolved?.mergeOrder ?? project.inventory.mergeOrder(name);
  }

  get node(): ResolvedNode {
    return (this.#resolved ??= this.project.resolve(this.name));
  }

  get roots(): readonly Layer[] {
    return (this.#roots ??= this.mergeOrder.map((file) => ({
      file,
      sourcePath: ['parameters'],
      raw: dig(this.project.documentOf(file).value, 'parameters'),
      replaces: false,
    })));
  }
}

const withClasses = (text: string, value: string[]): string => editYaml(text, [{ set: ['classes'], value }]);

/**
 * A node with the classes of its role and of the scope alone, or an imagined one where there is no such node
 * yet. `own` is the class of the scope's rack or group.
 */
function standingFor(
  project: Project,
  role: Role,
  node: ClusterNode | undefined,
  own: string[] = [],
): Representative[] {
  if (!node) {
    const roleClass = project.inventory.classNameOf(project.roleFile(role) ?? '');
    return roleClass ? [new Representative(project, role, role, withClasses('', [roleClass, ...own]))] : [];
  }
  const listed = project.contentOf(node).classes;
  const shared = sharedClasses(listed);
  const classes = [
    ...listed.filter((name) => shared.includes(name) || own.includes(name)),
    ...own.filter((name) => !listed.includes(name)),
  ];
  const text = project.inventory.files.get(node.file) ?? '';
  const isAsItIs = sameValue(classes, listed) || parseYaml(text).errors.length > 0;
  return [
    new Representative(project, node.role, node.name, isAsItIs ? undefined : withClasses(text, classes)),
  ];
}

function representativesOf(project: Project, scope: Exclude<Scope, { kind: 'cluster' }>): Representative[] {
  const node = project.sampleNode(scope);
  const classOf = (kind: OwnClassKind, name: string): string[] => [
    ownClass(project.cluster ?? '', kind, name),
  ];
  switch (scope.kind) {
    case 'node':
      return node ? [new Representative(project, node.role, node.name)] : [];
    case 'role':
      return standingFor(project, scope.role, node);
    case 'group':
      if (!node && !project.groups.includes(scope.group)) return [];
      return standingFor(project, 'compute', node, classOf('groups', scope.group));
    case 'rack': {
      if (!project.racks.includes(scope.rack)) return [];
      const own = classOf('racks', scope.rack);
      if (scope.role && findScopeFile(project, scope)) own.push(...classOf('rack_controls', scope.rack));
      // Both roles, since a node of either may move in.
      const members = project.nodesIn(scope);
      return (scope.role ? [scope.role] : (['compute', 'control'] as const)).flatMap((role) =>
        standingFor(
          project,
          role,
          members.find((each) => each.role === role) ?? project.sampleNode(role),
          own,
        ),
      );
    }
  }
}

const known = new WeakMap<Project, Map<string, ScopedModel>>();

/** The model as one scope sees it: the nodes that stand for the scope, and the files that it may change. */
export class ScopedModel {
  /** One for each role in the scope. */
  readonly representatives: readonly Representative[];

  private constructor(
    readonly project: Project,
    readonly scope: Scope,
  ) {
    this.representatives =
      scope.kind === 'cluster'
        ? (['compute', 'control', 'master'] as const).flatMap(
            (role) => ScopedModel.of(project, { kind: 'role', role }).representatives,
          )
        : representativesOf(project, scope);
  }

  static of(project: Project, scope: Scope): ScopedModel {
    const byScope = known.get(project) ?? new Map<string, ScopedModel>();
    const key = JSON.stringify(scope);
    const model = byScope.get(key) ?? new ScopedModel(project, scope);
    known.set(project, byScope.set(key, model));
    return model;
  }

  representing(wanted: RoleKey['role']): Representative[] {
    return this.representatives.filter(({ role }) =>
      wanted === 'kubernetes'
        ? role === 'compute' || role === 'control'
        : wanted === 'all' || wanted === role,
    );
  }

  /** Those of the whole cluster's representatives that merge a file. */
  reachedBy(file: string | undefined): Representative[] {
    const { representatives } = ScopedModel.of(this.project, { kind: 'cluster' });
    return representatives.filter(({ mergeOrder }) => mergeOrder.includes(file ?? ''));
  }

  /** The other roles that include this role's class, as control often includes compute. */
  get includers(): Representative[] {
    const { project, scope } = this;
    if (scope.kind !== 'role') return [];
    return this.reachedBy(project.roleFile(scope.role)).filter(({ role }) => role !== scope.role);
  }

  isNodeFile(file: string): boolean {
    return this.project.inventory.classNameOf(file) === undefined;
  }

  /** Whether the scope may change a file: it reaches no node that the scope's own class does not. */
  owns(file: string): boolean {
    const { project, scope } = this;
    if (!project.isEditable(file)) return false;
    const className = project.inventory.classNameOf(file);
    if (className === undefined) {
      const isOneNode = scope.kind === 'node' || (scope.kind === 'role' && scope.role === 'master');
      return isOneNode && !file.includes('/_generated/');
    }
    if (scope.kind === 'cluster') return true;
    if (scope.kind !== 'role') return ownerOfClass(className, ownClassKindOf(scope)) !== undefined;
    const reached = this.reachedBy(project.roleFile(scope.role));
    return this.reachedBy(file).every((each) => reached.includes(each));
  }

  /** Whether the scope may change a layer where it stands. */
  ownsLayer(layer: Layer | undefined): boolean {
    return layer !== undefined && layer.referredBy === undefined && this.owns(layer.file);
  }
}
