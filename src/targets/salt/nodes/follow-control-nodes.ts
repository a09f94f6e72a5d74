import type { Project } from '../../../project/project';
import { sameValue } from '../../../yaml/python';
import type { Value } from '../../../yaml/value';
import type { Draft } from '../../../edit/draft';
import { realNodes } from '../../../edit/nodes/allocate';
import { findMemberLists } from './member-lists';
import { NodePrefixes, prefixesUsedBy, renumber, replacePrefixes, trailingNumber } from '../../../edit/nodes/node-prefixes';
import { mapTexts } from '../../../edit/sources';

const kindOf = (prefix: string): string => prefix.replace(/\d+$/, '');

export interface ControlPrefixes {
  /** The control nodes' numbers, in order. */
  readonly numbers: readonly number[];
  /** Whether a prefix is of a kind that control nodes have, whatever its number. */
  readonly isMember: (prefix: string) => boolean;
}

export function controlPrefixes(project: Project, without: ReadonlySet<string> = new Set()): ControlPrefixes {
  const index = new NodePrefixes(project);
  const all = realNodes(project, 'control').map((node) => ({ node, prefixes: index.of(node) }));
  const kinds = new Set(all.flatMap(({ prefixes }) => prefixes.map(kindOf)));
  const numbers = all.flatMap(({ node, prefixes }) =>
    without.has(node.hostname) ? [] : (trailingNumber(prefixes[0]) ?? []),
  );
  return { numbers: numbers.sort((a, b) => a - b), isMember: (prefix) => kinds.has(kindOf(prefix)) };
}

/** Keeps the items of the nodes that remain, and copies the last node's for each new one. */
function itemsFor(items: readonly Value[], { numbers, isMember }: ControlPrefixes): Value[] {
  const numberOf = (item: Value): number | undefined => trailingNumber(prefixesUsedBy(item).find(isMember));
  const listed = items.map(numberOf);
  const last = listed.findLastIndex((number) => number !== undefined);
  const model = items.filter((_, index) => listed[index] === listed[last]);
  const added = numbers
    .filter((number) => !listed.includes(number))
    .flatMap((number) => {
      const renamed = new Map(
        prefixesUsedBy(model)
          .filter(isMember)
          .map((prefix) => [prefix, renumber(prefix, number)]),
      );
      return model.map((item) => mapTexts(item, (text) => replacePrefixes(text, renamed)));
    });
  return items.flatMap((item, index) => {
    const number = listed[index];
    return [
      ...(number === undefined || numbers.includes(number) ? [item] : []),
      ...(index === last ? added : []),
    ];
  });
}

/**
 * Makes etcd's and Calico's members, HAProxy's back ends and the certificates' names list exactly the
 * control nodes, less those that are about to be removed.
 */
export function followControlNodes(draft: Draft, leaving?: ReadonlySet<string>): void {
  const { project } = draft;
  const prefixes = controlPrefixes(project, leaving);
  const count = realNodes(project, 'control').length - (leaving?.size ?? 0);
  const lists = findMemberLists(project, prefixes.isMember);
  if (prefixes.numbers.length !== count || lists.length === 0) {
    draft.note(
      'This model does not list its control nodes by numbered parameters. Check etcd’s members, HAProxy’s back ends and the certificates’ names by hand.',
    );
    return;
  }
  for (const { items, target, join } of lists) {
    const wanted = itemsFor(items, prefixes);
    if (!sameValue(wanted, items)) draft.edit(target.file, { set: target.path, value: join(wanted) });
  }
}
