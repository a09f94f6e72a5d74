import { useMemo, useState } from 'react';
import type { NodeRow } from '../../views/node-table';
import { type Order, sortRows } from './row-order';

/** Sorts when the order is chosen or rows come or go. An edited row stays where the user is working. */
export function useSteadyOrder(
  rows: readonly NodeRow[],
  order: Order,
  idOf: (row: NodeRow) => string,
): readonly NodeRow[] {
  const [placed, setPlaced] = useState<{ order: Order; ids: readonly string[] }>();
  const kept = useMemo(() => {
    if (placed?.order !== order || placed.ids.length !== rows.length) return undefined;
    const byId = new Map(rows.map((row) => [idOf(row), row]));
    const inPlace = placed.ids.flatMap((id) => byId.get(id) ?? []);
    return inPlace.length === rows.length ? inPlace : undefined;
  }, [rows, order, idOf, placed]);
  if (kept) return kept;
  const sorted = sortRows(rows, order);
  setPlaced({ order, ids: sorted.map(idOf) });
  return sorted;
}
