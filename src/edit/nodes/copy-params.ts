import { addressesOf } from '../../project/node-addresses';
import { originChain } from '../../reclass/origin';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { mapTexts, originOf, requireFile, sourceOf } from '../sources';
import type { EditableProject } from '../target';
import type { NewNode } from './allocate';
import { attachmentFinder, replaceWord } from './attachments';
import { type NodePrefixes, renumber, replacePrefixes } from './node-prefixes';

/** Writes one copy after another into a file: behind the key `after`, or else last. */
export function appender(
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
