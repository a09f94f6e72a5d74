import { classMappingPath, expressionsOf } from '../../project/storage/class-mapping';
import type { Project } from '../../project/project';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import { prefixesUsedBy } from './node-prefixes';
import { clusterSources } from '../sources';

/** An entry that exists for one node: its host entry, or a `class_mapping` rule that records its addresses. */
export interface Attachment {
  readonly kind: 'host' | 'rule';
  readonly file: string;
  /** The mapping that holds it, in the file. */
  readonly parent: Path;
  readonly key: string;
  readonly value: Value;
  readonly isLast: boolean;
}

type Entry = Pick<Attachment, 'key' | 'value' | 'isLast'>;

const places = { host: ['linux', 'network', 'host'], rule: classMappingPath } as const;
const indexes = {
  host: new WeakMap<Mapping, Map<string, Entry[]>>(),
  rule: new WeakMap<Mapping, Map<string, Entry[]>>(),
};

function entriesByOwner(kind: Attachment['kind'], mapping: Mapping): ReadonlyMap<string, readonly Entry[]> {
  const known = indexes[kind].get(mapping);
  if (known) return known;
  const byOwner = new Map<string, Entry[]>();
  entriesOf(mapping).forEach(([key, value], index, all) => {
    const owner =
      kind === 'host'
        ? (prefixesUsedBy(dig(value, 'address'))[0] ?? textOf(dig(value, 'names', 0)) ?? key)
        : /^<<node_hostname>>__equals__(.+)$/.exec(expressionsOf(value).join(' '))?.[1];
    if (owner === undefined) return;
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), { key, value, isLast: index === all.length - 1 }]);
  });
  indexes[kind].set(mapping, byOwner);
  return byOwner;
}

/** Finds the attachments of a node, from its hostname and its prefixes. */
export function attachmentFinder(
  project: Project,
): (hostname: string, prefixes: readonly string[]) => Attachment[] {
  const holders = clusterSources(project).flatMap(({ file, parameters }) =>
    (['host', 'rule'] as const).flatMap((kind) => {
      const mapping = dig(parameters, ...places[kind]);
      if (!isMapping(mapping)) return [];
      return { kind, file, parent: ['parameters', ...places[kind]], byOwner: entriesByOwner(kind, mapping) };
    }),
  );
  return (hostname, prefixes) =>
    [hostname, ...prefixes].flatMap((owner) =>
      holders.flatMap(({ byOwner, ...holder }) =>
        (byOwner.get(owner) ?? []).map((entry) => ({ ...holder, ...entry })),
      ),
    );
}

/** Replaces a hostname or an address where it stands whole, or before a domain. */
export function replaceWord(text: string, from: string, to: string): string {
  const word = new RegExp(`(?<![a-z\\d.-])${from.replace(/[^\w]/g, '\\$&')}(?![\\w-])`, 'g');
  return text.replace(word, () => to);
}
