import { sharedClasses } from '../../project/class-names';
import { addressParam } from '../../project/network-names';
import type { Project } from '../../project/project';
import { type Declaration, declarationsPath } from '../../project/storage/declarations';
import { expandRepeat, RepeatError, repeatLimit } from '../../project/storage/repeat';
import { originChain } from '../../reclass/origin';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { entriesOf, textsOf } from '../../yaml/plain';
import { dig, isList, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { masterFile, setAt, sourceOf, writtenAt } from '../sources';
import type { NewNode } from './allocate';
import { appender } from './copy-params';
import { prefixesUsedBy } from './node-prefixes';
import { spellOut } from './split-repeat';

export type WrittenEntry = Map<string, Value>;

/** One entry with all that declares a node, as it is written, less its own and its group's classes. */
export function writtenEntry(project: Project, master: ResolvedNode, node: Declaration): WrittenEntry {
  const entries = node.keys.map((key) => {
    const entry = writtenAt(project, master, [...declarationsPath, key]);
    return key === node.repeat?.key ? spellOut(entry, node) : entry;
  });
  const classes = entries.flatMap((entry) => textsOf(dig(entry, 'classes')));
  const merged: WrittenEntry = new Map(entries.flatMap(entriesOf));
  if (isList(merged.get('classes'))) merged.set('classes', sharedClasses(classes));
  return merged.set('params', new Map(entries.flatMap((entry) => entriesOf(dig(entry, 'params')))));
}

/** Writes the copies of a declaration behind it, or into the Salt master's class if it is in a shared layer. */
export function entryAppender(
  draft: Draft,
  project: Project,
  { keys: [key] }: Declaration,
): ReturnType<typeof appender> {
  const keysIn = (file: string): string[] =>
    entriesOf(dig(sourceOf(project, file).parameters, ...declarationsPath)).map(([each]) => each);
  const file = project.master?.mergeOrder.find(
    (each) => project.isEditable(each) && keysIn(each).includes(key),
  );
  const after = file === undefined || keysIn(file).at(-1) === key ? undefined : key;
  return appender(draft, file ?? masterFile(project), ['parameters', ...declarationsPath], after);
}

/** Spells out each of the new node's addresses that the entry does not take from the node's own parameters. */
export function withAddresses(
  params: Value | undefined,
  node: NewNode,
  prefixes: readonly string[],
): WrittenEntry {
  const result: WrittenEntry = new Map(entriesOf(params));
  for (const [network, address] of Object.entries(node.addresses)) {
    const isByReference = prefixesUsedBy(result.get(addressParam(network))).some((prefix) =>
      prefixes.includes(prefix),
    );
    if (!isByReference) result.set(addressParam(network), address);
  }
  return result;
}

/** Raises a repeat's count, if the nodes that it would then make are exactly these. */
export function extendRepeat(
  draft: Draft,
  project: Project,
  key: string,
  nodes: readonly NewNode[],
): boolean {
  const { master } = project;
  const path = [...declarationsPath, key];
  const entry = dig(master?.parameters, ...path) ?? null;
  const count = Number(dig(entry, 'repeat', 'count')) + nodes.length;
  const hasGroup = project.groups.some((group) =>
    textsOf(dig(entry, 'classes')).some((name) => name.endsWith(`.groups.${group}`)),
  );
  if (!master || hasGroup || count > repeatLimit) return false;
  try {
    const made = expandRepeat(entry, count).slice(-nodes.length);
    const isAsAsked = nodes.every(
      ({ hostname, addresses, group }, index) =>
        group === undefined &&
        made[index]?.hostname === hostname &&
        Object.entries(addresses).every(
          ([network, address]) => made[index]?.params.get(addressParam(network)) === address,
        ),
    );
    const origin = originChain(project.inventory, master, [...path, 'repeat', 'count']).at(-1);
    if (!isAsAsked || !origin) return false;
    setAt(draft, project, origin, count, () => masterFile(project));
    return true;
  } catch (error) {
    if (error instanceof RepeatError) return false;
    throw error;
  }
}
