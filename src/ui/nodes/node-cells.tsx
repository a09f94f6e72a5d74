import { FileText, RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../findings/finding';
import type { NodeRow } from '../../views/node-table';
import { Button } from '../controls/button';
import { Checkbox, TextBox } from '../controls/inputs';
import { ActionsMenu, type MenuItem } from '../controls/menu';
import { Badge, ToneIcon } from '../controls/notice';
import { NoteText } from '../controls/place-link';
import { makeChange } from '../controls/toast';
import { countOf } from '../controls/words';
import { usePresentation } from '../route/presented';
import { openPlace } from '../route/route';
import { cellLabel, cellValue, type ColumnName } from './cell-draft';
import { overrideItems, OverridesLink } from './overrides';
import { classColumns, isClassColumn } from './row-order';
import { type CellDrafts, useRowDrafts } from './use-cell-drafts';
import styles from './table.module.css';

export interface GridLayout {
  readonly columns: readonly ColumnName[];
  readonly hasOverrides: boolean;
}

interface NodeCellsProps {
  readonly row: NodeRow;
  readonly layout: GridLayout;
  readonly drafts: CellDrafts;
  readonly findings: readonly Finding[];
  readonly isSelected: boolean;
  /** Tab goes through this row alone; the arrow keys go to the others. */
  readonly isActive: boolean;
  readonly readOnly: boolean;
  readonly onSelect: (isRange: boolean) => void;
  readonly onRemove: () => void;
}

function FindingsMark({ findings, tabIndex }: { findings: readonly Finding[]; tabIndex: number }): ReactNode {
  const worst = findings.find(({ severity }) => severity === 'error') ?? findings[0];
  if (!worst) return null;
  const label = `${countOf(findings.length, 'problem')}: ${worst.message}`;
  return (
    <Button
      variant="ghost"
      size="small"
      className={styles.mark}
      tabIndex={tabIndex}
      aria-label={label}
      title={label}
      onClick={() => openPlace(worst)}
    >
      <ToneIcon tone={worst.severity} />
    </Button>
  );
}

export function NodeCells(props: NodeCellsProps): ReactNode {
  const { row, layout, drafts, findings, isSelected, isActive, readOnly, onSelect, onRemove } = props;
  const typed = useRowDrafts(drafts, row, layout.columns);
  const presentation = usePresentation();
  const tabIndex = isActive ? 0 : -1;
  const scope = { kind: 'node', node: row.name } as const;
  const problemId = (column: ColumnName): string => `problem-${row.hostname}-${column}`;
  const items: MenuItem[] = [
    ...overrideItems(scope, presentation),
    {
      label: 'Reset all overrides',
      icon: RotateCcw,
      disabled: readOnly || !row.overrides,
      onSelect: () => makeChange('resetOverrides', { nodes: [row.name] }),
    },
    {
      label: 'Show the node’s file',
      icon: FileText,
      disabled: row.source !== 'file',
      onSelect: () => openPlace({ file: row.file, line: 1 }),
    },
    { label: 'Remove…', icon: Trash2, danger: true, disabled: readOnly, onSelect: onRemove },
  ];

  return (
    <>
      <div role="cell" className={styles.centred}>
        <Checkbox
          aria-label={`Select ${row.hostname}`}
          data-column="select"
          tabIndex={tabIndex}
          checked={isSelected}
          onChange={({ nativeEvent }) => onSelect(nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
        />
      </div>
      {layout.columns.map((column, index) => {
        if (isClassColumn(column)) {
          const name = row[classColumns[column]];
          return (
            <div key={column} role="cell" className={styles.clipped} title={name}>
              {name && <Badge>{name}</Badge>}
            </div>
          );
        }
        const draft = typed[index];
        return (
          <div key={column} role="cell" className={styles.tight}>
            <TextBox
              mono
              className={styles.cell}
              aria-label={cellLabel(row, column)}
              aria-invalid={Boolean(draft?.refusal)}
              aria-describedby={draft?.refusal && problemId(column)}
              data-column={column}
              tabIndex={tabIndex}
              disabled={readOnly}
              placeholder="none"
              value={draft?.text ?? cellValue(row, column)}
              onChange={({ target }) => drafts.type(row, column, target.value)}
              onBlur={() => void drafts.commit(row, column)}
              onKeyDown={({ key }) => {
                if (key === 'Enter') void drafts.commit(row, column);
                if (key === 'Escape') drafts.discard(row, column);
              }}
            />
          </div>
        );
      })}
      {layout.hasOverrides && (
        <div role="cell">
          {row.overrides && <OverridesLink overrides={row.overrides} scope={scope} tabIndex={tabIndex} />}
        </div>
      )}
      <div role="cell" className={styles.trailing}>
        <FindingsMark findings={findings} tabIndex={tabIndex} />
        <ActionsMenu of={row.hostname} items={items} tabIndex={tabIndex} />
      </div>
      {layout.columns.map((column, index) => {
        const refusal = typed[index]?.refusal;
        return (
          refusal && (
            <div key={column} role="cell" className={styles.problem}>
              <span id={problemId(column)} role="alert">
                <NoteText {...refusal} />
              </span>
            </div>
          )
        );
      })}
    </>
  );
}
