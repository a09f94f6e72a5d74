import { Ellipsis, Pencil, Plus, SlidersHorizontal, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { groupNameProblem } from '../../edit/names';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import type { GroupRow } from '../../views/node-table';
import { Button, IconButton } from '../controls/button';
import { ConfirmDialog } from '../controls/dialog';
import { Card } from '../controls/layout';
import { Menu } from '../controls/menu';
import { makeChange } from '../controls/toast';
import { countOf } from '../controls/words';
import { FormDialog } from '../forms/form-dialog';
import { usePresentation } from '../route/presented';
import { navigate } from '../route/route';
import { overrideItems, OverridesLink } from './overrides';
import styles from './table.module.css';

const nameField = {
  id: 'name',
  label: 'Name',
  help: 'Such as gpu or storage. It names the group’s class.',
  problem: groupNameProblem,
};

interface NewGroupDialogProps {
  readonly nodes: readonly string[];
  readonly onClose: () => void;
}

export function NewGroupDialog({ nodes, onClose }: NewGroupDialogProps): ReactNode {
  return (
    <FormDialog
      title="New group"
      description={nodes.length > 0 ? `With the ${countOf(nodes.length, 'selected node')} in it.` : undefined}
      submitLabel="Add group"
      fields={[nameField]}
      onSubmit={(text) => runChange('addGroup', { name: text('name'), nodes })}
      onClose={onClose}
    />
  );
}

export function GroupsPanel({ groups }: { readonly groups: readonly GroupRow[] }): ReactNode {
  const [dialog, setDialog] = useState<{ kind: 'add' } | { kind: 'rename' | 'remove'; name: string }>();
  const readOnly = useModelStore((state) => state.readOnly);
  const presentation = usePresentation();
  const close = (): void => setDialog(undefined);
  const add = (
    <Button icon={Plus} disabled={readOnly} onClick={() => setDialog({ kind: 'add' })}>
      New group
    </Button>
  );
  return (
    <div className={styles.scrolls}>
      <Card
        title="Groups"
        description="A group is a pool of nodes with other hardware. Click its name for its labels, taints, NIC names and other settings. To fill it, select nodes in the table."
        actions={add}
      >
        {groups.length === 0 && (
          <p className={styles.muted}>No groups yet: every compute node takes the role’s settings.</p>
        )}
        {groups.length > 0 && (
          <ul className={styles.list}>
            {groups.map(({ name, size, overrides }) => {
              const scope = { kind: 'group', group: name } as const;
              const items = [
                {
                  label: 'Settings',
                  icon: SlidersHorizontal,
                  onSelect: () => navigate({ section: 'pool', scope }),
                },
                ...overrideItems(scope, presentation),
                {
                  label: 'Rename…',
                  icon: Pencil,
                  disabled: readOnly,
                  onSelect: () => setDialog({ kind: 'rename', name }),
                },
                {
                  label: 'Remove…',
                  icon: Trash2,
                  danger: true,
                  disabled: readOnly,
                  onSelect: () => setDialog({ kind: 'remove', name }),
                },
              ];
              return (
                <li key={name}>
                  <div>
                    <Button
                      variant="link"
                      title={`The settings of ${name}`}
                      onClick={() => navigate({ section: 'pool', scope })}
                    >
                      <strong>{name}</strong>
                    </Button>{' '}
                    <span className={styles.muted}>{countOf(size, 'node')}</span>
                  </div>
                  {overrides ? (
                    <OverridesLink overrides={overrides} scope={scope} />
                  ) : (
                    <span className={styles.muted}>No overrides</span>
                  )}
                  <Menu
                    items={items}
                    trigger={
                      <IconButton icon={Ellipsis} size="small" label={`Actions for the group ${name}`} />
                    }
                  />
                </li>
              );
            })}
          </ul>
        )}
      </Card>
      {dialog?.kind === 'add' && <NewGroupDialog nodes={[]} onClose={close} />}
      {dialog?.kind === 'rename' && (
        <FormDialog
          title={`Rename the group ${dialog.name}`}
          submitLabel="Rename"
          fields={[{ ...nameField, initial: dialog.name }]}
          onSubmit={(text) => runChange('renameGroup', { name: dialog.name, to: text('name') })}
          onClose={close}
        />
      )}
      {dialog?.kind === 'remove' && (
        <ConfirmDialog
          danger
          title={`Remove the group ${dialog.name}?`}
          description="Its settings go. Its nodes stay, and take the role’s settings. You can undo this."
          confirmLabel="Remove"
          onConfirm={() => makeChange('removeGroup', { name: dialog.name })}
          onClose={close}
        />
      )}
    </div>
  );
}
