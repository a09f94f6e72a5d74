import { dig, isList, type Path, type Value } from '../../yaml/value';
import type { Project } from '../project';
import { samplePillar, sourceOf, walk } from './sources';
import { stemsUsedBy } from './stems';

/** A list, or a text with commas, that has one item for each control node. */
export interface MemberList {
  /** In the pillar. */
  readonly path: Path;
  readonly items: readonly Value[];
  /** The file and the path in it to which `write` goes. */
  readonly target: { readonly file: string; readonly path: Path };
  readonly join: (items: Value[]) => Value;
}

// Elsewhere a list of some control nodes, such as Virtlet's hosts, need not be one of them all.
const memberPaths =
  /^(_param:[^:]+|(etcd|haproxy|keepalived|kubernetes):.*(members|servers)|salt:minion:cert:.*)$/;
const plainKey = (step: string | number): string | number =>
  typeof step === 'string' ? step.replace(/^[~=]/, '') : step;

/**
 * The lists in force that refer to stems which `isMember` accepts. One that a shared layer writes
 * is replaced from the class of the role that has it.
 */
export function findMemberLists(project: Project, isMember: (stem: string) => boolean): MemberList[] {
  const lists = new Map<string, MemberList>();
  const namesMembers = (items: readonly Value[]): boolean =>
    items.some((item) => stemsUsedBy(item).some(isMember));
  const overriders: string[][] = [];
  // Compute comes first: where control includes it, one override serves both.
  for (const role of ['compute', 'control', 'master'] as const) {
    const node = samplePillar(project, role);
    const roleFile = project.roleFile(role);
    if (!node || roleFile === undefined) continue;
    const found = new Map<string, MemberList | undefined>();
    for (const file of node.mergeOrder) {
      walk(sourceOf(project, file).parameters, [], (value, written) => {
        const path = written.map(plainKey);
        const name = path.join(':');
        if (path[0] === 'linux' || path[0] === 'reclass' || (role === 'master' && path[0] === 'haproxy'))
          return false;
        if (!(isList(value) || typeof value === 'string') || !memberPaths.test(name)) return true;
        const items = isList(value) ? value : value.split(',');
        const isEditable = project.isEditable(file);
        const isAddedTo = isList(value) && !String(written.at(-1)).startsWith('~') && found.get(name);
        if (!namesMembers(items) || (!isList(value) && items.length < 2)) {
          if (!isAddedTo) found.set(name, undefined);
          return false;
        }
        const override = isList(value) ? [...path.slice(0, -1), `~${path.at(-1)}`] : path;
        const target = isEditable
          ? { file, path: ['parameters', ...written] }
          : { file: roleFile, path: ['parameters', ...override] };
        found.set(name, { path, items, target, join: isList(value) ? (all) => all : (all) => all.join(',') });
        return false;
      });
    }
    for (const [name, list] of found) {
      if (!list || dig(node.parameters, ...list.path) === undefined) continue;
      const isServed = overriders.some(
        ([file = '', each]) => each === name && isAfterItsSource(node.mergeOrder, file, project, list),
      );
      if (isServed) continue;
      lists.set(`${list.target.file} ${name}`, list);
      overriders.push([list.target.file, name]);
    }
  }
  return [...lists.values()];
}

/** Whether a file is merged after every class that writes the list, so that an override in it wins. */
function isAfterItsSource(
  order: readonly string[],
  file: string,
  project: Project,
  list: MemberList,
): boolean {
  const last = order.findLastIndex(
    (each) => dig(sourceOf(project, each).parameters, ...list.path) !== undefined,
  );
  return order.includes(file) && order.lastIndexOf(file) >= last;
}
