import { useEffect, useMemo, useRef, useState } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { isAddress } from '../../cluster/addresses/ipv4';
import { hostnameProblem } from '../../cluster/nodes/hostnames';
import type { NodeRow } from '../../cluster/nodes/node-table';
import type { Note } from '../../cluster/outcome';
import { registerDraft } from '../../store/drafts';
import { useModelStore } from '../../store/model-store';
import { rehearseChange, runChange } from '../../store/run-change';
import { reportOutcome } from '../controls/toast';
import { navigate, useRoute } from '../shell/route';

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

type Drafts = ReadonlyMap<string, CellDraft>;

export interface CellDrafts {
  /** The same for a node before and after it is renamed here, so that its row keeps the focus. */
  readonly idOf: (row: NodeRow) => string;
  /** Each row watches its own cells, so that typing in one does not render the table. */
  readonly store: StoreApi<Drafts>;
  readonly draftIn: (drafts: Drafts, row: NodeRow, column: ColumnName) => CellDraft | undefined;
  readonly type: (row: NodeRow, column: ColumnName, text: string) => void;
  readonly commit: (row: NodeRow, column: ColumnName) => Promise<void>;
  readonly discard: (row: NodeRow, column: ColumnName) => void;
}

export function valueIn(row: NodeRow, column: ColumnName): string {
  return column === hostnameColumn ? row.hostname : (row.addresses[column] ?? '');
}

function problemWith(column: ColumnName, text: string): string | undefined {
  if (column === hostnameColumn) return hostnameProblem(text);
  return isAddress(text)
    ? undefined
    : 'Type an IPv4 address: four numbers from 0 to 255, with dots between them.';
}

/** A node's id is the hostname that it had first, unless another node has that id by now. */
function identify(rows: readonly NodeRow[], firstNames: ReadonlyMap<string, string>): CellDrafts['idOf'] {
  const ids = new Map<string, string>();
  const used = new Set<string>();
  for (const { name, hostname } of rows) {
    const id = firstNames.get(hostname) ?? hostname;
    ids.set(name, used.has(id) ? `${id} ${name}` : id);
    used.add(id);
  }
  return (row) => ids.get(row.name) ?? row.hostname;
}

/** What is typed in the cells. It lives above the rows, which leave the page as they scroll out of view. */
export function useCellDrafts(rows: readonly NodeRow[], revision: number): CellDrafts {
  const [store] = useState(() => createStore<Drafts>(() => new Map()));
  const [ids, setIds] = useState<ReadonlyMap<string, string>>(new Map());
  const names = useRef(new Map<string, string>());
  const idOf = useMemo(() => identify(rows, ids), [rows, ids]);
  const keyOf = (row: NodeRow, column: ColumnName): string => `${idOf(row)} ${column}`;

  function put(key: string, draft: CellDraft | undefined): void {
    const next = new Map(store.getState());
    if (draft) next.set(key, draft);
    else next.delete(key);
    store.setState(next, true);
  }

  async function commit(row: NodeRow, column: ColumnName): Promise<void> {
    const [id, key] = [idOf(row), keyOf(row, column)];
    const draft = store.getState().get(key);
    if (!draft || draft.state === 'sent') return;
    const text = draft.text.trim();
    if (text === valueIn(row, column)) return put(key, undefined);
    const message = problemWith(column, text);
    if (message) return put(key, { ...draft, state: 'refused', refusal: { message } });

    const sent: CellDraft = { ...draft, state: 'sent', refusal: undefined };
    put(key, sent);
    const isRename = column === hostnameColumn;
    const node = names.current.get(id) ?? row.hostname;
    const outcome = await runChange('updateNodes', {
      updates: [isRename ? { node, hostname: text } : { node, addresses: { [column]: text } }],
    });
    if (outcome.ok) reportOutcome(outcome);
    if (outcome.ok && isRename) {
      names.current.set(id, text);
      setIds((known) => new Map(known).set(text, id));
      if (useRoute.getState().node === row.name)
        navigate({ node: row.name.replace(node, text) }, { replace: true });
    }
    if (store.getState().get(key) !== sent) return;
    put(
      key,
      outcome.ok
        ? { ...sent, savedIn: useModelStore.getState().revision }
        : { ...sent, state: 'refused', refusal: outcome },
    );
  }

  // Until the rows catch up with a rename, a change to another cell must use the new name.
  useEffect(() => names.current.clear(), [rows]);
  useEffect(() =>
    registerDraft(() =>
      Promise.all(
        [...store.getState().values()]
          .filter(({ state }) => state === 'typing')
          .map(({ row, column }) => commit(row, column)),
      ),
    ),
  );

  return {
    idOf,
    commit,
    store,
    draftIn: (drafts, row, column) => {
      const draft = drafts.get(keyOf(row, column));
      return (draft?.savedIn ?? Infinity) <= revision ? undefined : draft;
    },
    type(row, column, text) {
      put(keyOf(row, column), { row, column, text, state: 'typing' });
      if (column !== hostnameColumn && isAddress(text))
        rehearseChange('updateNodes', { updates: [{ node: row.hostname, addresses: { [column]: text } }] });
    },
    discard: (row, column) => put(keyOf(row, column), undefined),
  };
}

/** The drafts of one row, in the order of the columns. */
export function useRowDrafts(
  { store, draftIn }: CellDrafts,
  row: NodeRow,
  columns: readonly ColumnName[],
): (CellDraft | undefined)[] {
  return useStore(
    store,
    useShallow((drafts) => columns.map((column) => draftIn(drafts, row, column))),
  );
}
