import { formatAddress } from '../../net/address';
import { addressesIn, parseRanges } from '../../net/ranges';
import { subnetAround } from '../../net/subnet';
import type { Project } from '../../project/project';
import { networkIn } from '../../project/segments';
import { repeatLimit } from '../../project/storage/repeat';
import type { Change } from '../draft';
import { Refusal } from '../outcome';
import { addNodes } from './add-nodes';
import { type KubeletRole, takenAddresses } from './allocate';
import type { NodeFields } from './check-requests';

export interface NodeSeries {
  readonly role: KubeletRole;
  /** `#` stands for a digit of the number: `cmp###`. */
  readonly pattern: string;
  readonly start: number;
  readonly count: number;
  /** By network: `a-b,c-d`, or one address to count up from. Without one, the next free addresses. */
  readonly ranges: Readonly<Record<string, string>>;
  readonly group?: string;
  readonly rack?: string;
}

/** `cmp###` and 7 give `cmp007`. */
function fillPattern(pattern: string, number: number): string {
  return pattern.replace(/#+/g, (marks) => String(number).padStart(marks.length, '0'));
}

/** The first free addresses in the ranges. */
function addressesFor(
  project: Project,
  rack: string | undefined,
  network: string,
  text: string,
  count: number,
): string[] {
  let ranges = parseRanges(text);
  if (!ranges?.[0])
    throw new Refusal(
      `“${text}” is not a range. Type a first address, or a range such as 10.0.0.21-10.0.0.99.`,
    );
  if (!/[-,]/.test(text)) {
    const { first } = ranges[0];
    const last = networkIn(project, rack, network)?.subnet.last ?? 0n;
    ranges = [{ first, last: last > first ? last - 1n : subnetAround(first, 0).last }];
  }
  const taken = takenAddresses(project);
  const found: string[] = [];
  for (const address of addressesIn(ranges)) {
    if (!taken.has(address)) found.push(formatAddress(address));
    taken.add(address);
    if (found.length === count) return found;
  }
  throw new Refusal(
    `The ${network} range ${text} has ${found.length} free addresses, and ${count} are needed.`,
  );
}

export function nodesOfSeries(
  project: Project,
  { pattern, start, count, ranges, group, rack }: NodeSeries,
): NodeFields[] {
  if (!Number.isInteger(count) || count < 1 || count > repeatLimit)
    throw new Refusal(`Type a number of nodes from 1 to ${repeatLimit}.`);
  if (!Number.isSafeInteger(start) || start < 0)
    throw new Refusal('Type a whole number to start from, such as 1.');
  if (!pattern.includes('#'))
    throw new Refusal('Put # in the name pattern where the number goes, as in cmp###.');
  const lists = Object.entries(ranges)
    .filter(([, text]) => text !== '')
    .map(([network, text]) => [network, addressesFor(project, rack, network, text, count)] as const);
  return Array.from({ length: count }, (_, index) => ({
    hostname: fillPattern(pattern, start + index),
    addresses: Object.fromEntries(lists.map(([network, list]) => [network, list[index] ?? ''])),
    group,
    rack,
  }));
}

export const addNodeSeries: Change<NodeSeries> = (draft, series) =>
  addNodes(draft, { role: series.role, nodes: nodesOfSeries(draft.project, series) });
