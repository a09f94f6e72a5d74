import type { Draft } from '../../../edit/draft';
import { realNodes } from '../../../edit/nodes/allocate';
import {
  isRequiredSeat,
  NodePrefixes,
  nodePrefixOf,
  prefixesUsedBy,
  renumber,
  replacePrefixes,
  trailingNumber,
} from '../../../edit/nodes/node-prefixes';
import { clusterSources, mapTexts, paramReference, samplePillar } from '../../../edit/sources';
import type { ControlChange } from '../../../edit/target';
import type { Project } from '../../../project/project';
import { entriesOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { foundEtcdAnew, joinEtcd } from './join-etcd';
import { findMemberLists } from './member-lists';

const kindOf = (prefix: string): string => prefix.replace(/\d+$/, '');

export interface ControlPrefixes {
  /** The control nodes' numbers, in order. */
  readonly numbers: readonly number[];
  /** Whether a prefix is of a kind that control nodes have, whatever its number. */
  readonly isMember: (prefix: string) => boolean;
}

export function controlPrefixes(project: Project): ControlPrefixes {
  const index = new NodePrefixes(project);
  const all = realNodes(project, 'control').map((node) => index.of(node));
  const kinds = new Set(all.flatMap((prefixes) => prefixes.map(kindOf)));
  const numbers = all.flatMap((prefixes) => trailingNumber(prefixes[0]) ?? []);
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
 * control nodes.
 */
function updateMemberLists(draft: Draft): void {
  const { project } = draft;
  const prefixes = controlPrefixes(project);
  const count = realNodes(project, 'control').length;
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

/** Points the required seats that no control node has at the first one that remains. */
function fillEmptySeats(draft: Draft): void {
  const { project } = draft;
  const { numbers } = controlPrefixes(project);
  const [first] = numbers;
  for (const { file, parameters } of clusterSources(project)) {
    const params = new Map(entriesOf(dig(parameters, '_param')));
    for (const name of params.keys()) {
      const prefix = nodePrefixOf(name) ?? '';
      if (first === undefined || !isRequiredSeat(name) || numbers.includes(trailingNumber(prefix) ?? 0))
        continue;
      const target = name.replace(prefix, renumber(prefix, first));
      const isControlSeat = samplePillar(project, 'control')?.mergeOrder.includes(file);
      if (isControlSeat && params.has(target))
        draft.edit(file, { set: ['parameters', '_param', name], value: paramReference(target) });
    }
  }
}

/** The lists refer to numbered parameters, so a new name or address needs nothing more. */
export function followControlNodes(draft: Draft, change: ControlChange): void {
  if (change.kind === 'add' || change.kind === 'remove') updateMemberLists(draft);
  if (change.kind === 'add' && change.isRunning) joinEtcd(draft, change.hostnames);
  if (change.kind === 'remove') fillEmptySeats(draft);
  if (change.kind === 'clone') foundEtcdAnew(draft);
}
