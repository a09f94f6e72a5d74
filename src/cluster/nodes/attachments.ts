import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import { classMappingPath, expressionsOf } from '../open/class-mapping';
import type { Project } from '../project';
import { clusterSources } from './sources';
import { stemsUsedBy } from './stems';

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

/** Finds the attachments of a node, from its hostname and its stems. */
export function attachmentFinder(
  project: Project,
): (hostname: string, stems: readonly string[]) => Attachment[] {
  const byOwner = new Map<string, Attachment[]>();
  const places = { host: ['linux', 'network', 'host'], rule: classMappingPath } as const;
  for (const { file, parameters } of clusterSources(project)) {
    for (const kind of ['host', 'rule'] as const) {
      entriesOf(dig(parameters, ...places[kind])).forEach(([key, value], index, all) => {
        const owner =
          kind === 'host'
            ? (stemsUsedBy(dig(value, 'address'))[0] ?? textOf(dig(value, 'names', 0)) ?? key)
            : /^<<node_hostname>>__equals__(.+)$/.exec(expressionsOf(value).join(' '))?.[1];
        if (owner === undefined) return;
        const parent = ['parameters', ...places[kind]];
        const attachment = { kind, file, parent, key, value, isLast: index === all.length - 1 };
        byOwner.set(owner, [...(byOwner.get(owner) ?? []), attachment]);
      });
    }
  }
  return (hostname, stems) => [hostname, ...stems].flatMap((owner) => byOwner.get(owner) ?? []);
}

/** Replaces a hostname or an address where it stands whole, or before a domain. */
export function replaceWord(text: string, from: string, to: string): string {
  const word = new RegExp(`(?<![a-z\\d.-])${from.replace(/[^\w]/g, '\\$&')}(?![\\w-])`, 'g');
  return text.replace(word, () => to);
}
