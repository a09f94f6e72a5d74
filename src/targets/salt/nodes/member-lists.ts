import { prefixesUsedBy } from '../../../edit/nodes/node-prefixes';
import { Refusal } from '../../../edit/outcome';
import { placeIn, samplePillar, sourceOf, walk } from '../../../edit/sources';
import type { Project } from '../../../project/project';
import { withoutMark } from '../../../reclass/key-marks';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { pythonStr } from '../../../yaml/python';
import { dig, isList, type Path, type Value } from '../../../yaml/value';

/** A list, or a text with commas, that has one item for each control node. */
export interface MemberList {
  /** In the pillar. */
  readonly path: Path;
  readonly items: readonly Value[];
  /** Where other items are to be written. */
  readonly target: { readonly file: string; readonly path: Path };
  readonly join: (items: Value[]) => Value;
}

interface Written {
  readonly file: string;
  /** With `~` and `=` as they are in the file. */
  readonly path: Path;
  readonly value: string | readonly Value[];
}

// Elsewhere a list of some control nodes, such as Virtlet's hosts, need not be one of them all.
const memberPaths =
  /^(_param:[^:]+|(etcd|haproxy|keepalived|kubernetes):.*(members|servers)|salt:minion:cert:.*)$/;

const inPillar = (path: Path): Path => path.map(withoutMark);
const itemsOf = (value: Written['value']): readonly Value[] => (isList(value) ? value : value.split(','));

/** For each key of a node's pillar that lists members, the last class to write the list. */
function writtenLists(
  project: Project,
  node: ResolvedNode,
  isMember: (prefix: string) => boolean,
): Map<string, Written> {
  const lists = new Map<string, Written>();
  for (const file of node.mergeOrder) {
    walk(sourceOf(project, file).parameters, [], (value, path) => {
      if (path[0] === 'linux' || path[0] === 'reclass') return false;
      if (!isList(value) && typeof value !== 'string') return true;
      const name = inPillar(path).join(':');
      if (!memberPaths.test(name)) return false;
      const isJoined = isList(value) || value.includes(',');
      const isReplacing = !isList(value) || String(path.at(-1)).startsWith('~');
      if (isJoined && prefixesUsedBy(value).some(isMember)) lists.set(name, { file, path, value });
      else if (isReplacing) lists.delete(name);
      return false;
    });
  }
  return lists;
}

/** A list that a shared layer writes is replaced from the class of the role that has it. */
function targetOf(project: Project, { file, path, value }: Written, roleFile: string): MemberList['target'] {
  if (project.isEditable(file)) return { file, path: ['parameters', ...path] };
  if (project.isStandIn(file)) {
    throw new Refusal(
      `The control nodes are listed in ${path.join(':')} by a shared layer that this model lacks, and ours may list them otherwise. Add the system and service layers first.`,
      placeIn(project, roleFile, ['classes']),
    );
  }
  const key = `${isList(value) ? '~' : ''}${inPillar(path).at(-1)}`;
  return { file: roleFile, path: ['parameters', ...inPillar(path).slice(0, -1), key] };
}

/** The lists in force that refer to prefixes which `isMember` accepts. */
export function findMemberLists(project: Project, isMember: (prefix: string) => boolean): MemberList[] {
  const found = new Map<string, MemberList[]>();
  // Compute comes first: where control includes it, one override serves both.
  for (const role of ['compute', 'control', 'master'] as const) {
    const node = samplePillar(project, role);
    const roleFile = project.roleFile(role);
    if (!node || roleFile === undefined) continue;
    for (const [name, written] of writtenLists(project, node, isMember)) {
      const path = inPillar(written.path);
      const earlier = found.get(name) ?? [];
      const order = node.mergeOrder;
      const isServed = earlier.some(
        ({ target }) => order.lastIndexOf(target.file) >= order.lastIndexOf(written.file),
      );
      // A Salt master that is also a proxy balances other machines under the same names.
      const isAnothers = role === 'master' && path[0] === 'haproxy';
      if (isServed || isAnothers || dig(node.parameters, ...path) === undefined) continue;
      const join = (items: Value[]): Value =>
        isList(written.value) ? items : items.map(pythonStr).join(',');
      found.set(name, [
        ...earlier,
        { path, items: itemsOf(written.value), target: targetOf(project, written, roleFile), join },
      ]);
    }
  }
  return [...found.values()].flat();
}
