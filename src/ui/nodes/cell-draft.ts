import { createStore, type StoreApi } from 'zustand';
import { hostnameProblem } from '../../edit/names';
import type { NodeUpdate } from '../../edit/nodes/update-nodes';
import type { Note } from '../../edit/outcome';
import { isAddress } from '../../net/address';
import type { NodeRow } from '../../views/node-table';

/** A network's name, or the hostname's column, which no network can be called. */
export type ColumnName = string;
export const hostnameColumn = 'Hostname';

export interface CellDraft {
  readonly row: NodeRow;
  readonly column: ColumnName;
  readonly text: string;
  readonly state: 'typing' | 'sent' | 'refused';
  readonly refusal?: Note;
  /** The revision of the model that first holds the text. */
  readonly savedIn?: number;
}

export type Drafts = ReadonlyMap<string, CellDraft>;

export function cellValue(row: NodeRow, column: ColumnName): string {
  return column === hostnameColumn ? row.hostname : (row.addresses[column] ?? '');
}

export function cellLabel(row: NodeRow, column: ColumnName): string {
  return `${column === hostnameColumn ? column : `${column} address`} of ${row.hostname}`;
}

export function problemWith(column: ColumnName, text: string): string | undefined {
  if (column === hostnameColumn) return hostnameProblem(text);
  if (isAddress(text)) return undefined;
  return text.includes(':')
    ? 'Type an IPv6 address, such as fd00:20::21.'
    : 'Type an IPv4 address: four numbers from 0 to 255, with dots between them.';
}

export function changeOf(node: string, column: ColumnName, text: string): { updates: NodeUpdate[] } {
  return {
    updates: [column === hostnameColumn ? { node, hostname: text } : { node, addresses: { [column]: text } }],
  };
}

const lastShown = new Map<string, StoreApi<Drafts>>();

/** The drafts of a table. It starts with the text that was refused when it was last on screen. */
export function openDrafts(table: string, rows: readonly NodeRow[]): StoreApi<Drafts> {
  const held = [...(lastShown.get(table)?.getState().values() ?? [])].flatMap((draft) => {
    const { column } = draft;
    const row = draft.state === 'refused' ? rows.find(({ name }) => name === draft.row.name) : undefined;
    const isUnchanged = row && cellValue(row, column) === cellValue(draft.row, column);
    return isUnchanged ? [[`${row.hostname} ${column}`, { ...draft, row }] as const] : [];
  });
  const store = createStore<Drafts>(() => new Map(held));
  lastShown.set(table, store);
  return store;
}
