import { sharedClasses } from '../../project/class-names';
import { addressParam } from '../../project/network-names';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { type Declaration, declarationsPath } from '../../project/storage/declarations';
import { expandRepeat, RepeatError, repeatLimit } from '../../project/storage/repeat';
import { originChain } from '../../reclass/origin';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf, textOf, textsOf } from '../../yaml/plain';
import { dig, isList, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { mapTexts, masterFile, originOf, requireFile, setAt, sourceOf, writtenAt } from '../sources';
import type { EditableProject } from '../target';
import type { NewNode } from './allocate';
import { attachmentFinder, replaceWord } from './attachments';
import { type NodePrefixes, prefixesUsedBy, renumber, replacePrefixes } from './node-prefixes';
import { spellOut } from './split-repeat';

/** Writes one copy after another into a file: behind the key `after`, or else last. */
function appender(
  draft: Draft,
  file: string,
  parent: Path,
  after?: string,
): (key: string, value: Value) => void {
  return (key, value) => {
    draft.edit(file, { set: [...parent, key], value, after });
    after &&= key;
  };
}

/**
 * Copies a node's numbered parameters, host entries and rules for new nodes, each beside its original.
 * With `onlyFile`, the copies are for a role that has no nodes yet, and all go to that file.
 * `renamed` gives the new node's prefix for each of the template's.
 */
export function paramCopier(
  draft: Draft,
  project: EditableProject,
  template: ClusterNode,
  { prefixes, index, onlyFile }: { prefixes: readonly string[]; index: NodePrefixes; onlyFile?: string },
): (node: NewNode, number: number, renamed: ReadonlyMap<string, string>) => void {
  const addresses = addressesOf(project, template);
  const networksWith = (text?: string): string[] =>
    Object.keys(addresses).filter((name) => addresses[name] === text);
  const all = prefixes.flatMap((prefix) => index.paramsOf(prefix));
  const home = (): string => {
    const own = all
      .filter(({ value }) => value === addresses.control)
      .flatMap(({ holder, name }) => originChain(project.inventory, holder, ['_param', name]))
      .findLast(({ file }) => project.isEditable(file));
    return requireFile(own?.file ?? project.clusterFile, 'class for the nodes’ addresses');
  };

  const appenders = new Map<string, ReturnType<typeof appender>>();
  const params = all.map((param) => {
    const origin = originOf(project, param.holder, ['_param', param.name]);
    const file = onlyFile ?? (origin && project.isEditable(origin.file) ? origin.file : home());
    const keys = entriesOf(dig(sourceOf(project, file).parameters, '_param')).map(([key]) => key);
    const last = keys.findLast((key) => key.startsWith(`${param.prefix}_`));
    const put =
      appenders.get(`${file} ${param.prefix}`) ??
      appender(draft, file, ['parameters', '_param'], last === keys.at(-1) ? undefined : last);
    appenders.set(`${file} ${param.prefix}`, put);
    return { ...param, raw: origin?.raw ?? param.value, put };
  });
  const attachments = attachmentFinder(project)(template.hostname, prefixes)
    .filter(({ kind }) => kind === 'host' || onlyFile === undefined)
    .map((each) => ({
      ...each,
      put: appender(
        draft,
        onlyFile ?? each.file,
        each.parent,
        each.isLast || onlyFile ? undefined : each.key,
      ),
    }));

  /** The new node's own hostname or address, where the parameter is to hold one rather than refer to it. */
  function ownValue(node: NewNode, { value, field, raw }: (typeof params)[number]): string | undefined {
    const written = textOf(raw) ?? '';
    if (textOf(value) === template.hostname) return written.includes('${') ? undefined : node.hostname;
    const networks = networksWith(textOf(value));
    const address = node.addresses[networks.find((name) => field === `${name}_address`) ?? networks[0] ?? ''];
    const mayRefer = /^\$\{_param:[\w-]+\d{2}_[\w-]+\}$/.test(written);
    return mayRefer && address === node.addresses[networks[0] ?? ''] ? undefined : address;
  }

  return (node, number, renamed) => {
    const renumbered = (text: string): string => replacePrefixes(text, renamed);
    const rewritten = (text: string): string => {
      const [network] = networksWith(text);
      if (network !== undefined) return node.addresses[network] ?? text;
      return replaceWord(renumbered(text), template.hostname, node.hostname);
    };
    for (const param of params)
      param.put(renumbered(param.name), ownValue(node, param) ?? mapTexts(param.raw, renumbered));
    for (const { kind, key, value, put } of attachments)
      put(
        key === template.hostname || kind === 'host' ? node.hostname : renumber(key, number),
        mapTexts(value, rewritten),
      );
  };
}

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
  const classes = textsOf(dig(entry, 'classes'));
  if (!master || sharedClasses(classes).length < classes.length || count > repeatLimit) return false;
  try {
    const made = expandRepeat(entry, count).slice(-nodes.length);
    const isAsAsked = nodes.every(
      ({ hostname, addresses, group, rack }, index) =>
        (group ?? rack) === undefined &&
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
