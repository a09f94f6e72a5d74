import {
  ownClass,
  ownClassFile,
  type OwnClassKind,
  ownClassKinds,
  ownerOfClass,
} from '../../project/class-names';
import type { Project } from '../../project/project';
import { declarationsPath } from '../../project/storage/declarations';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import { parseYaml } from '../../yaml/parse';
import { pythonStr } from '../../yaml/python';
import { dig, isList, type Path } from '../../yaml/value';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { masterFile, originOf, ownSources, paramReference, requireCluster, walk } from '../sources';

/** A class as a declaration names it: by the cluster's name as a parameter, where there is one. */
export function declaredClass(project: Project, kind: OwnClassKind, name: string): string {
  const cluster = requireCluster(project);
  const hasParam = dig(project.master?.parameters, '_param', 'cluster_name') === cluster;
  return ownClass(hasParam ? paramReference('cluster_name') : cluster, kind, name);
}

/** The list of classes that we may change: in the node's declaration if it has one, else in its file. */
function classList(project: Project, node: ClusterNode): { file: string; path: Path } {
  const key = project.declarations.byHostname.get(node.hostname)?.keys.at(-1);
  const { master } = project;
  if (key === undefined || !master) {
    if (node.source === 'file') return { file: node.file, path: ['classes'] };
    throw new Refusal(`${node.hostname} has no node file. Set this for its role instead.`);
  }
  const path = [...declarationsPath, key, 'classes'];
  const list = dig(master.parameters, ...path);
  const last = isList(list) ? originOf(project, master, [...path, list.length - 1]) : undefined;
  return last && project.isEditable(last.file)
    ? { file: last.file, path: last.sourcePath.slice(0, -1) }
    : { file: masterFile(project), path: ['parameters', ...path] };
}

/** The rack whose class for control nodes a node lists, where it is one of those and there is such a class. */
export function rackControlsOf(project: Project, role: Role, rack: string | null): string | null {
  const isListed =
    role === 'control' &&
    rack !== null &&
    project.isEditable(ownClassFile(requireCluster(project), 'rack_controls', rack));
  return isListed ? rack : null;
}

/**
 * Names the node's rack class, group class or own class, or takes it away with null.
 * The node must not be one of a repeat.
 */
export function setOwnClasses(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  wanted: Partial<Record<OwnClassKind, string | null>>,
): void {
  const { file, path } = classList(project, node);
  const written = dig(project.documentOf(file).value, ...path);
  const list = isList(written) ? written : [];
  const ownerOf = (item: unknown, kind: OwnClassKind): string | undefined => ownerOfClass(String(item), kind);
  const own = ownClassKinds.flatMap((kind) => {
    const name = wanted[kind];
    if (name === undefined) return list.filter((item) => ownerOf(item, kind));
    if (name === null) return [];
    return file === node.file
      ? ownClass(requireCluster(project), kind, name)
      : declaredClass(project, kind, name);
  });
  const value = [...list.filter((item) => !ownClassKinds.some((kind) => ownerOf(item, kind))), ...own];
  draft.edit(file, value.length > 0 ? { set: path, value } : { remove: path });
}

/** The name under `kubernetes/nodes/` of the class with a node's overrides, if it has one. */
export function ownClassName(project: Project, node: ClusterNode): string | undefined {
  return project
    .contentOf(node)
    .classes.map((name) => ownerOfClass(name, 'nodes'))
    .findLast(Boolean);
}

export function groupFile(project: Project, group: string): string {
  return ownClassFile(requireCluster(project), 'groups', group);
}

export function ensureGroup(draft: Draft, group: string): void {
  const file = groupFile(draft.before, group);
  if (draft.text(file) === undefined) draft.write(file, '# Settings for one group of compute nodes.\n');
}

/** Renames the class of a group or a rack, or drops it, wherever a list names it: declarations, rules and node files. */
export function replaceOwnClass(
  draft: Draft,
  kind: OwnClassKind,
  name: string,
  to: string | undefined,
): void {
  const { project } = draft;
  const isIt = (item: unknown): boolean => ownerOfClass(String(item), kind) === name;
  for (const { file } of ownSources(project)) {
    walk(parseYaml(draft.text(file) ?? '').value, [], (value, path) => {
      if (!isList(value) || !value.some(isIt)) return;
      const items = value.flatMap((item) =>
        !isIt(item) ? [item] : to ? [pythonStr(item).replace(/[^.]+$/, to)] : [],
      );
      draft.edit(file, items.length > 0 ? { set: path, value: items } : { remove: path });
    });
  }
}
