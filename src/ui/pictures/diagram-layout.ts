import type { LaneGroup, LaneNode, Tap } from '../../cluster/topology/network-lanes';
import { letterWidth, monoWidth } from './drawing';

/** One node, or a whole group folded. */
export interface Column {
  readonly group: LaneGroup;
  readonly node?: LaneNode;
  readonly taps: readonly Tap[];
  /** Its centre. */
  readonly x: number;
}

export interface DiagramLayout {
  readonly columns: readonly Column[];
  readonly columnWidth: number;
  readonly width: number;
}

export const laneLabelWidth = 132;
const groupGap = 12;
const widest = 168;

/** A device's name stands to the right of its column's wire. */
function deviceWidth(groups: readonly LaneGroup[]): number {
  const taps = groups.flatMap(({ taps, nodes }) => [...taps, ...nodes.flatMap((node) => node.taps)]);
  return Math.max(0, ...taps.map(({ device = '' }) => device.length * letterWidth + 10));
}

/** The width in which each address and name can be read in full. */
function narrowestFor(groups: readonly LaneGroup[]): number {
  const needs = groups.flatMap(({ taps, span, nodes }) => [
    ...taps.map(({ first, last = first }) => last.length * monoWidth + 14),
    ...[`${span[0]}, …`, ...nodes.map(({ hostname }) => hostname)].map(
      ({ length }) => length * letterWidth + 22,
    ),
  ]);
  return Math.ceil(Math.max(84, deviceWidth(groups), ...needs));
}

/** Folds groups, the control nodes last, until the rest fit. What still does not fit scrolls. */
export function layOutColumns(groups: readonly LaneGroup[], available: number): DiagramLayout {
  const narrowest = narrowestFor(groups);
  const rightMargin = Math.max(8, deviceWidth(groups) - narrowest / 2);
  const room = available - laneLabelWidth - rightMargin;
  const folded = new Set(groups.filter(({ nodes }) => nodes.length === 0));
  const countColumns = (): number =>
    groups.reduce((sum, group) => sum + (folded.has(group) ? 1 : group.count), 0);
  const fittingWidth = (): number => Math.floor((room - groups.length * groupGap) / countColumns());
  const candidates = groups
    .filter(({ count }) => count > 1)
    .toSorted((a, b) => Number(a.role === 'control') - Number(b.role === 'control') || b.count - a.count);
  for (const group of candidates) if (fittingWidth() < narrowest) folded.add(group);

  const columnWidth = Math.max(narrowest, Math.min(widest, fittingWidth()));
  const gap = Math.max(groupGap, Math.floor((room - countColumns() * columnWidth) / (groups.length + 1)));
  let left = laneLabelWidth;
  const columns = groups.flatMap((group) => {
    left += gap;
    return (folded.has(group) ? [undefined] : group.nodes).map((node) => {
      left += columnWidth;
      return { group, node, taps: (node ?? group).taps, x: left - columnWidth / 2 };
    });
  });
  return { columns, columnWidth, width: Math.max(available, left + rightMargin) };
}
