import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { type StoreApi, useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { registerDraft } from '../../store/drafts';
import { useModelStore } from '../../store/model-store';
import { previewChange, runChange } from '../../store/run-change';
import type { NodeRow } from '../../views/node-table';
import { reportOutcome } from '../controls/toast';
import { navigate, useRoute } from '../route/route';
import {
  type CellDraft,
  cellLabel,
  cellValue,
  changeOf,
  type ColumnName,
  type Drafts,
  hostnameColumn,
  openDrafts,
  problemWith,
} from './cell-draft';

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
export function useCellDrafts(role: string, rows: readonly NodeRow[], revision: number): CellDrafts {
  const [store] = useState(() => openDrafts(`${useModelStore.getState().id} ${role}`, rows));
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
    // Rows that lag behind the model may still show a value that has been changed since.
    const isCurrent = revision === useModelStore.getState().revision;
    if (isCurrent && text === cellValue(row, column)) return put(key, undefined);
    const message = problemWith(column, text);
    if (message) return put(key, { ...draft, state: 'refused', refusal: { message } });

    const sent: CellDraft = { ...draft, state: 'sent', refusal: undefined };
    put(key, sent);
    const isRename = column === hostnameColumn;
    const node = names.current.get(id) ?? row.hostname;
    const outcome = await runChange('updateNodes', changeOf(node, column, text));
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
  useEffect(() => {
    const inState = (state: CellDraft['state']): CellDraft[] =>
      [...store.getState().values()].filter((draft) => draft.state === state);
    return registerDraft(role, {
      flush: () => Promise.all(inState('typing').map(({ row, column }) => commit(row, column))),
      refused: () => inState('refused').map(({ row, column }) => cellLabel(row, column)),
    });
  });

  // Another edit may take away the reason for a refusal, such as by freeing an address.
  const judgeAgain = useEffectEvent(async (key: string, draft: CellDraft) => {
    const { column } = draft;
    const [row, text] = [rows.find((each) => keyOf(each, column) === key), draft.text.trim()];
    if (!row || text === cellValue(row, column)) return put(key, undefined);
    if (problemWith(column, text)) return;
    const outcome = await previewChange('updateNodes', changeOf(row.hostname, column, text));
    const refusal = outcome.ok
      ? { message: `${text} can be taken now. Press Enter in this cell to set it.` }
      : outcome;
    if (store.getState().get(key) === draft) put(key, { ...draft, row, refusal });
  });
  useEffect(() => {
    for (const [key, draft] of store.getState()) if (draft.state === 'refused') void judgeAgain(key, draft);
  }, [store, revision]);

  return {
    idOf,
    commit,
    store,
    draftIn: (drafts, row, column) => {
      const draft = drafts.get(keyOf(row, column));
      return (draft?.savedIn ?? Infinity) <= revision ? undefined : draft;
    },
    type: (row, column, text) => put(keyOf(row, column), { row, column, text, state: 'typing' }),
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
