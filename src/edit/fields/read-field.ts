import { ownerOfClass } from '../../project/class-names';
import { onceEach } from '../../project/once-each';
import type { Project } from '../../project/project';
import { isInScope, type Role, type Scope, scopeKinds } from '../../spec/cluster-node';
import type { FieldOptions, RoleKey } from '../../spec/setting';
import { dig, type Path, type Value } from '../../yaml/value';
import { findKeys, type NodeKey, valueOf } from './find-keys';
import type { Override } from './form-view';
import { expand, type Layer, layersAt, live, mergedIn, placeOfLayer, rawOf, spellingIn } from './layers';
import { inheritedLayers, overrides } from './reset-field';
import { ScopedModel } from './scoped-model';

/** What a scope has at a field's keys. Values are those of the first key that is set. */
export class FieldReading {
  readonly keys: readonly NodeKey[];
  readonly shown: NodeKey | undefined;

  constructor(
    readonly model: ScopedModel,
    roleKeys: readonly RoleKey[],
    private readonly options?: FieldOptions,
  ) {
    this.keys = findKeys(model, roleKeys, options).flat();
    this.shown = this.keys.find(({ layers }) => live(layers).length > 0) ?? this.keys[0];
  }

  /** What the scope's nodes get, before any narrower override. Undefined where the key is unset. */
  get value(): Value | undefined {
    return this.shown && valueAt(this.shown);
  }

  /** The same, with references as they are written. */
  get raw(): Value | undefined {
    return this.shown && rawOf(this.shown.on, this.shown.layers);
  }

  /** What they would get if the scope said nothing. */
  get inherited(): Value | undefined {
    return this.shown && valueOf(this.shown.on, inheritedLayers(this.model, this.shown));
  }

  /** The layers that make the value, first to last. */
  get layers(): readonly Layer[] {
    const { shown, raw } = this;
    const merging = shown ? live(expand(shown.on, shown.layers)) : [];
    return typeof raw === 'object' && raw !== null ? merging : merging.slice(-1);
  }

  get isOverride(): boolean {
    return this.keys.some((key) => overrides(this.model, key, this.options));
  }

  /** Who gets another value than the scope's, because a later class sets it: roles, groups, then nodes. */
  get overriders(): Override[] {
    const { model, keys } = this;
    const { project } = model;
    const byFile = new Map<string, Override>();
    const add = (scope: Scope, who: string, layer: Omit<Layer, 'raw'>, file = layer.file): unknown =>
      byFile.set(file, { scope, who, place: placeOfLayer(project, layer), replaces: layer.replaces });
    for (const key of keys) {
      const ofIncluders = model.includers.flatMap((on) =>
        layersAt(on, key.path)
          .filter(
            (layer) => project.isEditable(mergedIn(layer)) && !key.on.mergeOrder.includes(mergedIn(layer)),
          )
          .map((layer) => ({ on, layer })),
      );
      for (const { on, layer } of [...ofIncluders, ...key.narrower.map((layer) => ({ on: key.on, layer }))]) {
        const file = mergedIn(layer);
        if (model.isNodeFile(file) || on.role === 'other')
          add({ kind: 'node', node: on.name }, project.findNode(on.name)?.hostname ?? on.name, layer, file);
        else
          add(
            { kind: 'role', role: roleOwning(model, file) ?? on.role },
            roleNames(model.reachedBy(file)),
            layer,
            file,
          );
      }
    }
    const paths = keys.flatMap(({ via, path }) => [...via, path]);
    for (const { scope, who, file, content } of narrowerClasses(model)) {
      const sourcePath = paths.map((path) => sourcePathIn(content, path)).find(Boolean);
      if (sourcePath) add(scope, who, { file, sourcePath, replaces: sourcePath.some(isReplacing) });
    }
    return [...byFile.values()].sort(
      (a, b) => scopeKinds.indexOf(a.scope.kind) - scopeKinds.indexOf(b.scope.kind),
    );
  }
}

export function readField(
  project: Project,
  scope: Scope,
  roleKeys: readonly RoleKey[],
  options?: FieldOptions,
): FieldReading {
  return new FieldReading(ScopedModel.of(project, scope), roleKeys, options);
}

export function valueAt({ on, path, layers, narrower }: NodeKey): Value | undefined {
  return narrower.length === 0 ? dig(on.node.parameters, ...path) : valueOf(on, layers);
}

export function roleNames(nodes: readonly { role: Role }[]): string {
  return nodes.map(({ role }) => (role === 'master' ? 'the Salt master' : `${role} nodes`)).join(' and ');
}

/** Control nodes may include the compute class, but it is changed in the compute role's scope. */
function roleOwning(model: ScopedModel, file: string): Exclude<Role, 'other'> | undefined {
  const owns = (role: Role): role is Exclude<Role, 'other'> =>
    role !== 'other' && ScopedModel.of(model.project, { kind: 'role', role }).owns(file);
  return model
    .reachedBy(file)
    .map(({ role }) => role)
    .find(owns);
}

interface NarrowerClass extends Pick<Override, 'scope' | 'who'> {
  readonly file: string;
  readonly content: Value;
}

/** The classes of the racks, groups and nodes that reach into a scope. They are read, and no node is resolved for them. */
const narrowerClasses = onceEach((model: ScopedModel): readonly NarrowerClass[] => {
  const { project, scope: outer } = model;
  const classOf = (name: string): NarrowerClass[] => {
    if (!name.startsWith(`cluster.${project.cluster}.kubernetes.`)) return [];
    const [rack, group, hostname] = (['racks', 'groups', 'nodes'] as const).map((kind) =>
      ownerOfClass(name, kind),
    );
    const node = project.findNode(hostname ?? '');
    const scope: Scope | undefined = rack
      ? { kind: 'rack', rack }
      : group
        ? { kind: 'group', group }
        : node && { kind: 'node', node: node.name };
    if (!scope || scopeKinds.indexOf(scope.kind) <= scopeKinds.indexOf(outer.kind)) return [];
    const roles = rack ? ['control', 'compute'] : [node?.role ?? 'compute'];
    const isInside =
      outer.kind === 'role'
        ? [...model.representatives, ...model.includers].some(({ role }) => roles.includes(role))
        : outer.kind === 'cluster' || project.nodesIn(scope).some((each) => isInScope(each, outer));
    const file = isInside ? project.inventory.classFile(name) : undefined;
    if (file === undefined) return [];
    const content = project.documentOf(file).value;
    return [{ scope, who: hostname ?? `${scope.kind} ${rack ?? group}`, file, content }];
  };
  return outer.kind === 'node' ? [] : [...project.inventory.classNames].flatMap(classOf);
});

const isReplacing = (step: string): boolean => step.startsWith('~');

/** The path in a file to a key, or to a parent that the file replaces. */
function sourcePathIn(content: Value, path: Path): string[] | undefined {
  const spelt: string[] = [];
  for (const step of ['parameters', ...path]) {
    const spelling = spellingIn(dig(content, ...spelt), String(step));
    if (spelling === undefined) return spelt.some(isReplacing) ? spelt : undefined;
    spelt.push(spelling);
  }
  return spelt;
}
