import type { LaneGroup, LaneNode, Tap } from '../../views/topology/network-lanes';
import { letterWidth, monoWidth } from './drawing';

/** One node, or a whole group folded. */
export interface PlacedColumn {
  readonly group: LaneGroup;
  readonly node?: LaneNode;
  readonly taps: readonly Tap[];
  /** Its centre. */
  readonly x: number;
  readonly width: number;
}

export interface DiagramLayout {
  readonly columns: readonly PlacedColumn[];
  readonly width: number;
}

const groupGap = 12;
const widest = 168;

/** A device's name stands to the right of its column's wire. */
function deviceWidth({ taps, nodes }: LaneGroup): number {
  const all = [...taps, ...nodes.flatMap((node) => node.taps)];
  return Math.max(0, ...all.map(({ device = '' }) => device.length * letterWidth + 10));
}

/** The width in which each of a group's addresses and names can be read in full. */
function narrowestFor(group: LaneGroup): number {
  const names = [`${group.span[0]}, …`, ...group.nodes.map(({ hostname }) => hostname)];
  const needs = [
    ...group.taps.map(({ first, last = first }) => last.length * monoWidth + 14),
    ...names.map(({ length }) => length * letterWidth + 22),
  ];
  return Math.ceil(Math.max(84, deviceWidth(group), ...needs));
}

/** Folds groups, the control nodes last, until the rest fit. What still does not fit scrolls. */
export function layOutColumns(
  groups: readonly LaneGroup[],
  available: number,
  laneLabelWidth = 132,
): DiagramLayout {
  const rightMargin = Math.max(8, ...groups.map((group) => deviceWidth(group) - narrowestFor(group) / 2));
  const room = available - laneLabelWidth - rightMargin;
  const folded = new Set(groups.filter(({ nodes }) => nodes.length === 0));
  const total = (widthOf: (group: LaneGroup) => number): number =>
    groups.reduce((sum, group) => sum + widthOf(group) * (folded.has(group) ? 1 : group.count), 0);
  const spare = (): number => room - groups.length * groupGap - total(narrowestFor);
  const candidates = groups
    .filter(({ count }) => count > 1)
    .toSorted((a, b) => Number(a.role === 'control') - Number(b.role === 'control') || b.count - a.count);
  for (const group of candidates) if (spare() < 0) folded.add(group);

  const share = Math.floor(spare() / total(() => 1));
  const widthOf = (group: LaneGroup): number =>
    Math.max(narrowestFor(group), Math.min(widest, narrowestFor(group) + share));
  const gap = Math.max(groupGap, Math.floor((room - total(widthOf)) / (groups.length + 1)));
  let left = laneLabelWidth;
  const columns = groups.flatMap((group) => {
    const width = widthOf(group);
    left += gap;
    return (folded.has(group) ? [undefined] : group.nodes).map((node) => {
      left += width;
      return { group, node, taps: (node ?? group).taps, x: left - width / 2, width };
    });
  });
  return { columns, width: Math.max(available, left + rightMargin) };
}
