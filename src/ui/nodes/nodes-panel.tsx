import { FileDown, FileUp, Plus, SearchX, Server, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { KubeletRole } from '../../edit/nodes/allocate';
import { flushDrafts } from '../../store/drafts';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { askWorker } from '../../store/use-query';
import type { NodeRow, NodeTable } from '../../views/node-table';
import { Button, IconButton } from '../controls/button';
import { ConfirmDialog } from '../controls/dialog';
import { SearchInput } from '../controls/inputs';
import { SideBySide } from '../controls/layout';
import { MenuButton, type MenuItem } from '../controls/menu';
import { EmptyState } from '../controls/states';
import { makeChange, toast } from '../controls/toast';
import { countOf } from '../controls/words';
import { saveFile } from '../download/save-file';
import { usePresentation } from '../route/presented';
import { AddManyDialog, AddNodeDialog } from './add-dialogs';
import { NewGroupDialog } from './groups-panel';
import { ImportDialog } from './import-dialog';
import { NewRackDialog } from './new-rack-dialog';
import { NodeGrid } from './node-grid';
import { searchRows } from './row-order';
import styles from './table.module.css';

interface NodesPanelProps {
  readonly role: KubeletRole;
  readonly table: NodeTable;
  readonly revision: number;
}

async function exportTable(role: KubeletRole): Promise<void> {
  try {
    await flushDrafts();
    saveFile(`${useModelStore.getState().name}-${role}-nodes.csv`, await askWorker('exportNodes', { role }));
  } catch (error) {
    toast(`The table could not be exported. ${messageOf(error)}`, 'error');
  }
}

export function NodesPanel({ role, table, revision }: NodesPanelProps): ReactNode {
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [dialog, setDialog] = useState<'one' | 'many' | 'import' | 'group' | 'rack'>();
  const [leaving, setLeaving] = useState<readonly NodeRow[]>();
  const readOnly = useModelStore((state) => state.readOnly);
  const { words } = usePresentation();
  const rows = useMemo(() => searchRows(table.rows, search), [table.rows, search]);
  const chosen = useMemo(() => rows.filter(({ name }) => selected.has(name)), [rows, selected]);
  const dialogProps = { role, table, onClose: () => setDialog(undefined) };

  const chosenNames = chosen.map(({ name }) => name);

  /** The items that put the chosen nodes into one of the racks or groups, into none, or into a new one. */
  function moveItems(kind: 'rack' | 'group', names: readonly string[]): MenuItem[] {
    const move = (to: string | null): void =>
      makeChange('updateNodes', { updates: chosenNames.map((node) => ({ node, [kind]: to })) });
    return [
      ...names.map((name) => ({ label: name, onSelect: () => move(name) })),
      { label: `No ${kind}`, disabled: !chosen.some((row) => row[kind]), onSelect: () => move(null) },
      { label: `New ${kind}…`, onSelect: () => setDialog(kind) },
    ];
  }

  const rackItems = moveItems('rack', table.racks);
  const groupItems = moveItems(
    'group',
    table.groups.map(({ name }) => name),
  );
  const csvItems: MenuItem[] = [
    {
      label: 'Import CSV…',
      description: 'Or paste from a spreadsheet',
      icon: FileUp,
      disabled: readOnly,
      onSelect: () => setDialog('import'),
    },
    { label: 'Export CSV', icon: FileDown, onSelect: () => void exportTable(role) },
  ];
  const total = countOf(table.rows.length, 'node');

  return (
    <>
      <SideBySide>
        <SearchInput
          className={styles.search}
          aria-label="Search nodes"
          placeholder="Search"
          title="By name, address, rack or group"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <MenuButton items={csvItems}>CSV</MenuButton>
        {role === 'compute' && (
          <Button disabled={readOnly} onClick={() => setDialog('many')}>
            Add many
          </Button>
        )}
        <Button variant="primary" icon={Plus} disabled={readOnly} onClick={() => setDialog('one')}>
          Add node
        </Button>
      </SideBySide>
      <SideBySide className={styles.status}>
        <span role="status" className={styles.muted}>
          {rows.length < table.rows.length ? `${rows.length} of ${total}` : total}
          {chosen.length > 0 && `, ${chosen.length} selected`}
        </span>
        {chosen.length > 0 && (
          <MenuButton align="start" size="small" items={rackItems} disabled={readOnly}>
            Move to rack
          </MenuButton>
        )}
        {chosen.length > 0 && role === 'compute' && (
          <MenuButton align="start" size="small" items={groupItems} disabled={readOnly}>
            Assign to group
          </MenuButton>
        )}
        {chosen.length > 0 && (
          <IconButton
            size="small"
            variant="secondary"
            icon={Trash2}
            label="Remove"
            disabled={readOnly}
            onClick={() => setLeaving(chosen)}
          />
        )}
      </SideBySide>
      {table.rows.length === 0 && (
        <EmptyState icon={Server} title={`No ${role} nodes yet`}>
          Add one, or import a spreadsheet. Machines that register themselves are listed once they have a node
          file.
        </EmptyState>
      )}
      {table.rows.length > 0 && rows.length === 0 && (
        <EmptyState icon={SearchX} title="No node matches the search" />
      )}
      {rows.length > 0 && (
        <NodeGrid
          role={role}
          table={table}
          revision={revision}
          rows={rows}
          selected={selected}
          onSelect={setSelected}
          onRemove={(row) => setLeaving([row])}
        />
      )}

      {dialog === 'one' && <AddNodeDialog {...dialogProps} />}
      {dialog === 'many' && <AddManyDialog {...dialogProps} />}
      {dialog === 'import' && <ImportDialog {...dialogProps} />}
      {dialog === 'group' && <NewGroupDialog nodes={chosenNames} onClose={dialogProps.onClose} />}
      {dialog === 'rack' && <NewRackDialog nodes={chosenNames} onClose={dialogProps.onClose} />}
      {leaving && (
        <ConfirmDialog
          danger
          title={`Remove ${leaving.length === 1 ? leaving[0]?.hostname : countOf(leaving.length, 'node')}?`}
          description={`Declarations, node files, host entries and overrides go too${role === 'control' ? `, and ${words.controlRemoved}` : ''}. You can undo this.`}
          confirmLabel="Remove"
          onConfirm={() => {
            setSelected(new Set());
            makeChange('removeNodes', { nodes: leaving.map(({ name }) => name) });
          }}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}
