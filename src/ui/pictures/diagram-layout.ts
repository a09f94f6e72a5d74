import type { LaneGroup, LaneNode, Tap } from '../../cluster/topology/network-lanes';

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
const groupGap = 14;
const narrowest = 104;
const widest = 156;

/** Folds groups, the control nodes last, until the rest fit. What still does not fit scrolls. */
export function layOutColumns(groups: readonly LaneGroup[], available: number): DiagramLayout {
  const fixed = laneLabelWidth + groups.length * groupGap;
  const folded = new Set(groups.filter(({ nodes }) => nodes.length === 0));
  const countColumns = (): number =>
    groups.reduce((sum, group) => sum + (folded.has(group) ? 1 : group.count), 0);
  const candidates = groups
    .filter(({ count }) => count > 1)
    .toSorted((a, b) => Number(a.role === 'control') - Number(b.role === 'control') || b.count - a.count);
  for (const group of candidates) if (fixed + countColumns() * narrowest > available) folded.add(group);

  const columnWidth = Math.min(widest, Math.max(narrowest, Math.floor((available - fixed) / countColumns())));
  let left = laneLabelWidth;
  const columns = groups.flatMap((group) => {
    left += groupGap;
    return (folded.has(group) ? [undefined] : group.nodes).map((node) => {
      left += columnWidth;
      return { group, node, taps: (node ?? group).taps, x: left - columnWidth / 2 };
    });
  });
  return { columns, columnWidth, width: Math.max(available, left) };
}
