import { useMemo, useState } from 'react';
import { compareAddresses, parseAddress } from '../../net/address';
import type { NodeRow } from '../../views/node-table';
import { wordsOf } from '../controls/words';
import { cellValue, hostnameColumn } from './cell-draft';

/** The columns that name a class of the node. */
export const classColumns = { Rack: 'rack', Group: 'group' } as const;

export function isClassColumn(column: string): column is keyof typeof classColumns {
  return Object.hasOwn(classColumns, column);
}

export interface Order {
  readonly column: string;
  readonly direction: 'ascending' | 'descending';
}

const compareText = new Intl.Collator('en', { numeric: true }).compare;

/** The rows with every word of the search in their hostname, an address, their rack or their group. */
export function searchRows(rows: readonly NodeRow[], search: string): readonly NodeRow[] {
  const words = wordsOf(search);
  if (words.length === 0) return rows;
  return rows.filter((row) => {
    const text = [row.hostname, row.rack, row.group, ...Object.values(row.addresses)].join(' ');
    return words.every((word) => text.includes(word));
  });
}

function sortRows(rows: readonly NodeRow[], { column, direction }: Order): readonly NodeRow[] {
  let sorted = rows;
  const key = isClassColumn(column) && classColumns[column];
  if (key) sorted = rows.toSorted((a, b) => compareText(a[key] ?? '', b[key] ?? ''));
  else if (column !== hostnameColumn) {
    const keyed = rows.map((row) => ({ row, address: parseAddress(cellValue(row, column)) ?? -1n }));
    sorted = keyed.sort((a, b) => compareAddresses(a.address, b.address)).map(({ row }) => row);
  }
  return direction === 'ascending' ? sorted : sorted.toReversed();
}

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
