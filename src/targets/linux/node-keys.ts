import type { Draft } from '../../edit/draft';
import { spellingIn } from '../../edit/fields/layers';
import { findScopeFile } from '../../edit/nodes/scope-file';
import { Refusal } from '../../edit/outcome';
import type { Project } from '../../project/project';
import type { ClusterNode } from '../../spec/cluster-node';
import type { Interface } from '../../spec/interface';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import { interfacesKey } from './read-interfaces';

// Keys in a node's own file and class. Unlike a form's field they are read and written without resolving
// the node, since an import does this for a thousand.

function findKey(project: Project, file: string, path: Path): { file: string; path: Path; value?: Value } {
  let value: Value | undefined = project.documentOf(file).value;
  const spelt = ['parameters', ...path].map((step) => {
    const spelling = spellingIn(value, String(step)) ?? step;
    value = dig(value, spelling);
    return spelling;
  });
  return { file, path: spelt, value };
}

function ownKeys(project: Project, node: ClusterNode, path: Path): ReturnType<typeof findKey>[] {
  return [findScopeFile(project, { kind: 'node', node: node.name }), node.file]
    .flatMap((file) => (file !== undefined && project.isEditable(file) ? findKey(project, file, path) : []))
    .filter(({ value }) => value !== undefined);
}

/** What the node's class, and then its file, say at a path. */
export function ownValues(project: Project, node: ClusterNode, path: Path): Value[] {
  return ownKeys(project, node, path).map(({ value }) => value ?? null);
}

/** Sets a key where the node has it, or else in `file`. Undefined takes it away. */
export function setOwnKey(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  file: string,
  path: Path,
  value: Value | undefined,
): void {
  const others = ownKeys(project, node, path);
  if (value !== undefined) {
    const home = others.pop() ?? findKey(project, file, path);
    draft.edit(home.file, { set: home.path, value });
  }
  for (const other of others) draft.edit(other.file, { remove: other.path });
}

export function isNic({ type = 'eth' }: Interface): boolean {
  return type === 'eth' || type === 'slave';
}

const firstNic = (project: Project, node: ClusterNode): Interface | undefined =>
  project.specOf(node).interfaces.find((each) => isNic(each) && each.settings !== null);

export function readOwnMac(project: Project, node: ClusterNode): string {
  const entries = ownValues(project, node, interfacesKey).flatMap(entriesOf);
  const hasAny = entries.some(([, entry]) => dig(entry, 'mac') !== undefined);
  return (hasAny && textOf(dig(firstNic(project, node)?.settings, 'mac'))) || '';
}

export function setOwnMac(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  file: string,
  mac: string,
): void {
  const nic = firstNic(project, node);
  if (!nic)
    throw new Refusal(`${node.hostname} has no NIC for that MAC address. Add one on the Interfaces screen.`);
  setOwnKey(draft, project, node, file, [...nic.path, 'mac'], mac.toLowerCase() || undefined);
}
