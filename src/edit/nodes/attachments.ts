import { classMappingPath, expressionsOf } from '../../project/storage/class-mapping';
import { byIdentity } from '../../spec/by-identity';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import { clusterSources } from '../sources';
import type { EditableProject } from '../target';
import { prefixesUsedBy } from './node-prefixes';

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

/** Indexes a mapping's entries by the hostname or prefix that each is for. */
function indexer(
  ownerOf: (value: Value, key: string) => string | undefined,
): (mapping: Value) => Map<string, Entry[]> {
  return byIdentity((mapping) => {
    const byOwner = new Map<string, Entry[]>();
    entriesOf(mapping).forEach(([key, value], index, all) => {
      const owner = ownerOf(value, key);
      if (owner === undefined) return;
      byOwner.set(owner, [...(byOwner.get(owner) ?? []), { key, value, isLast: index === all.length - 1 }]);
    });
    return byOwner;
  });
}

const entriesByOwner = {
  host: indexer(
    (host, key) => prefixesUsedBy(dig(host, 'address'))[0] ?? textOf(dig(host, 'names', 0)) ?? key,
  ),
  rule: indexer((rule) => /^<<node_hostname>>__equals__(.+)$/.exec(expressionsOf(rule).join(' '))?.[1]),
};

/** Finds the attachments of a node, from its hostname and its prefixes. */
export function attachmentFinder(
  project: EditableProject,
): (hostname: string, prefixes: readonly string[]) => Attachment[] {
  const places = { host: project.target.hostEntriesPath, rule: classMappingPath };
  const holders = clusterSources(project).flatMap(({ file, parameters }) =>
    (['host', 'rule'] as const).flatMap((kind) => {
      const mapping = dig(parameters, ...places[kind]);
      if (!isMapping(mapping)) return [];
      return { kind, file, parent: ['parameters', ...places[kind]], byOwner: entriesByOwner[kind](mapping) };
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
