import { sameValue } from '../../yaml/python';
import type { Value } from '../../yaml/value';
import type { Draft } from '../draft';
import type { Project } from '../project';
import { realNodes } from './allocate';
import { findMemberLists } from './member-lists';
import { mapTexts } from './sources';
import { renumber, restem, Stems, stemsUsedBy, trailingNumber } from './stems';

const prefixOf = (stem: string): string => stem.replace(/\d+$/, '');

export interface ControlStems {
  /** The control nodes' numbers, in order. */
  readonly numbers: readonly number[];
  /** Whether a stem is of a kind that control nodes have, whatever its number. */
  readonly isMember: (stem: string) => boolean;
}

export function controlStems(project: Project, without: ReadonlySet<string> = new Set()): ControlStems {
  const index = new Stems(project);
  const all = realNodes(project, 'control').map((node) => ({ node, stems: index.of(node) }));
  const prefixes = new Set(all.flatMap(({ stems }) => stems.map(prefixOf)));
  const numbers = all.flatMap(({ node, stems }) =>
    without.has(node.hostname) ? [] : (trailingNumber(stems[0]) ?? []),
  );
  return { numbers: numbers.sort((a, b) => a - b), isMember: (stem) => prefixes.has(prefixOf(stem)) };
}

/** Keeps the items of the nodes that remain, and copies the last node's for each new one. */
function itemsFor(items: readonly Value[], { numbers, isMember }: ControlStems): Value[] {
  const numberOf = (item: Value): number | undefined => trailingNumber(stemsUsedBy(item).find(isMember));
  const listed = items.map(numberOf);
  const last = listed.findLastIndex((number) => number !== undefined);
  const model = items.filter((_, index) => listed[index] === listed[last]);
  const added = numbers
    .filter((number) => !listed.includes(number))
    .flatMap((number) => {
      const renamed = new Map(
        stemsUsedBy(model)
          .filter(isMember)
          .map((stem) => [stem, renumber(stem, number)]),
      );
      return model.map((item) => mapTexts(item, (text) => restem(text, renamed)));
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
  const stems = controlStems(project, leaving);
  const count = realNodes(project, 'control').length - (leaving?.size ?? 0);
  const lists = findMemberLists(project, stems.isMember);
  if (stems.numbers.length !== count || lists.length === 0) {
    draft.note(
      'This model does not list its control nodes by numbered parameters. Check etcd’s members, HAProxy’s back ends and the certificates’ names by hand.',
    );
    return;
  }
  for (const { items, target, join } of lists) {
    const wanted = itemsFor(items, stems);
    if (!sameValue(wanted, items)) draft.edit(target.file, { set: target.path, value: join(wanted) });
  }
}
