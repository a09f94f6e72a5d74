import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { KubeletRole } from '../../edit/nodes/allocate';
import type { Finding } from '../../findings/finding';
import { suffixOf } from '../../project/network-names';
import { useFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import type { NodeRow, NodeTable } from '../../views/node-table';
import { Checkbox } from '../controls/inputs';
import { capitalised } from '../controls/words';
import { glanceAt, useRoute } from '../route/route';
import { cellValue, hostnameColumn } from './cell-draft';
import { type GridLayout, NodeCells } from './node-cells';
import { classColumns, isClassColumn, type Order, useSteadyOrder } from './row-order';
import { useCellDrafts } from './use-cell-drafts';
import { VirtualTable } from './virtual-table';
import styles from './table.module.css';

interface NodeGridProps {
  readonly role: KubeletRole;
  readonly table: NodeTable;
  /** The revision of the model that the table shows. */
  readonly revision: number;
  /** Those that the search leaves. */
  readonly rows: readonly NodeRow[];
  readonly selected: ReadonlySet<string>;
  readonly onSelect: (selected: ReadonlySet<string>) => void;
  readonly onRemove: (row: NodeRow) => void;
}

/** A finding on every node of the table says nothing about one of them, so it marks no row. */
function findingsByNode(findings: readonly Finding[], rows: readonly NodeRow[]): Map<string, Finding[]> {
  const byNode = new Map(rows.map((row): [string, Finding[]] => [row.name, []]));
  for (const finding of findings) {
    const lists = finding.nodes.map((name) => byNode.get(name)).filter((list) => list !== undefined);
    const isOnAll = lists.length === rows.length && (rows.length > 2 || finding.nodes.length > rows.length);
    if (!isOnAll) for (const list of lists) list.push(finding);
  }
  return byNode;
}

function titleOf(column: string): string {
  if (column === hostnameColumn || isClassColumn(column)) return column;
  return capitalised(suffixOf(column) ? column : `${column} address`);
}

/** A column that shows its title and the longest of its texts whole. The table scrolls sideways sooner than clip one. */
function widthOf(column: string, rows: readonly NodeRow[]): string {
  const textOf = (row: NodeRow): string =>
    isClassColumn(column) ? `${row[classColumns[column]] ?? ''}  ` : cellValue(row, column);
  const longest = rows.reduce((most, row) => Math.max(most, textOf(row).length), 0);
  const titlePx = titleOf(column).length * 6 + 38;
  return `minmax(max(${titlePx}px, ${longest} * var(--cell-letter) + 14px), 1fr)`;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget: row } = event;
  const column = target instanceof HTMLElement ? target.dataset.column : undefined;
  if (column === undefined || (key !== 'ArrowDown' && key !== 'ArrowUp')) return;
  event.preventDefault();
  const next = key === 'ArrowDown' ? row.nextElementSibling : row.previousElementSibling;
  next?.querySelector<HTMLElement>(`[data-column="${column}"]`)?.focus();
}

export function NodeGrid(props: NodeGridProps): ReactNode {
  const { role, table, revision, rows: found, selected, onSelect, onRemove } = props;
  const [order, setOrder] = useState<Order>({ column: hostnameColumn, direction: 'ascending' });
  const [activeId, setActiveId] = useState(
    () => found.find(({ name }) => name === useRoute.getState().node)?.hostname,
  );
  const [anchor, setAnchor] = useState<string>();
  const readOnly = useModelStore((state) => state.readOnly);
  const previewed = useRoute((route) => route.node);
  const allFindings = useFindings((state) => state.findings);
  const drafts = useCellDrafts(role, table.rows, revision);
  const rows = useSteadyOrder(found, order, drafts.idOf);
  const findings = useMemo(() => findingsByNode(allFindings, table.rows), [allFindings, table.rows]);
  const { idOf } = drafts;
  const activeRow = useMemo(() => rows.findIndex((row) => idOf(row) === activeId), [rows, idOf, activeId]);
  const activeIndex = Math.max(0, activeRow);

  const layout: GridLayout = useMemo(
    () => ({
      // The short columns come first, so that many networks do not push them out of view.
      columns: [
        hostnameColumn,
        ...(table.racks.length > 0 ? ['Rack'] : []),
        ...(role === 'compute' && table.groups.length > 0 ? ['Group'] : []),
        ...table.networks.map(({ name }) => name),
      ],
      hasOverrides: table.rows.some((row) => row.overrides),
    }),
    [role, table],
  );
  const widths = [
    '28px',
    ...layout.columns.map((column) => widthOf(column, table.rows)),
    ...(layout.hasOverrides ? ['78px'] : []),
    '56px',
  ];
  const isAllSelected = useMemo(() => rows.every((row) => selected.has(row.name)), [rows, selected]);

  function select(row: NodeRow, index: number, isRange: boolean): void {
    const from = isRange ? rows.findIndex(({ name }) => name === anchor) : -1;
    const range = from < 0 ? [row] : rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    const next = new Set(selected);
    for (const { name } of range) {
      if (selected.has(row.name)) next.delete(name);
      else next.add(name);
    }
    setAnchor(row.name);
    onSelect(next);
  }

  const header = (
    <>
      <div role="columnheader" className={styles.centred}>
        <Checkbox
          checked={isAllSelected}
          onChange={() => onSelect(new Set(isAllSelected ? [] : rows.map(({ name }) => name)))}
        >
          <span className="visually-hidden">Select all</span>
        </Checkbox>
      </div>
      {layout.columns.map((column) => {
        const direction = order.column === column ? order.direction : undefined;
        const subnet = table.networks.find(({ name }) => name === column)?.subnet;
        return (
          <div key={column} role="columnheader" aria-sort={direction} className={styles.tight}>
            <button
              type="button"
              className={styles.sort}
              title={table.racks.length > 0 ? undefined : subnet}
              onClick={() =>
                setOrder({ column, direction: direction === 'ascending' ? 'descending' : 'ascending' })
              }
            >
              {titleOf(column)}
              {direction && (direction === 'ascending' ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
            </button>
          </div>
        );
      })}
      {layout.hasOverrides && <div role="columnheader">Overrides</div>}
      <div role="columnheader" className={styles.trailing}>
        {' '}
        <span className="visually-hidden">Actions</span>
      </div>
    </>
  );

  return (
    <VirtualTable
      label={`${capitalised(role)} nodes`}
      columns={widths.join(' ')}
      header={header}
      rows={rows}
      keyOf={idOf}
      activeIndex={activeIndex}

      rowProps={(row) => ({
        'data-selected': selected.has(row.name),
        'data-previewed': row.name === previewed,
        onKeyDown: moveFocus,
        onFocus: () => {
          setActiveId(idOf(row));
          if (row.name !== previewed) glanceAt(row.name);
        },
      })}
    >
      {(row, index) => (
        <NodeCells
          row={row}
          layout={layout}
          drafts={drafts}
          findings={findings.get(row.name) ?? []}
          isSelected={selected.has(row.name)}
          isActive={index === activeIndex}
          readOnly={readOnly}
          onSelect={(isRange) => select(row, index, isRange)}
          onRemove={() => onRemove(row)}
        />
      )}
    </VirtualTable>
  );
}
