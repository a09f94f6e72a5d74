import { Plus, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { groupNameProblem } from '../../edit/names';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import type { GroupRow } from '../../views/node-table';
import { Button } from '../controls/button';
import { Card } from '../controls/layout';
import { countOf } from '../controls/words';
import { FormDialog } from '../forms/form-dialog';
import { usePresentation } from '../route/presented';
import { navigate } from '../route/route';
import { ClassMenu } from './class-menu';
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

function GroupLine({ group: { name, size, overrides } }: { readonly group: GroupRow }): ReactNode {
  const scope = { kind: 'group', group: name } as const;
  const openSettings = (): void => navigate({ section: 'pool', scope });
  const items = [
    { label: 'Settings', icon: SlidersHorizontal, onSelect: openSettings },
    ...overrideItems(scope, usePresentation()),
  ];
  return (
    <li>
      <div>
        <Button variant="link" title={`The settings of ${name}`} onClick={openSettings}>
          <strong>{name}</strong>
        </Button>{' '}
        <span className={styles.muted}>{countOf(size, 'node')}</span>
      </div>
      {overrides ? (
        <OverridesLink overrides={overrides} scope={scope} />
      ) : (
        <span className={styles.muted}>No overrides</span>
      )}
      <ClassMenu kind="group" name={name} nameField={nameField} items={items} />
    </li>
  );
}

export function GroupsPanel({ groups }: { readonly groups: readonly GroupRow[] }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const readOnly = useModelStore((state) => state.readOnly);
  const add = (
    <Button icon={Plus} disabled={readOnly} onClick={() => setAdding(true)}>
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
            {groups.map((group) => (
              <GroupLine key={group.name} group={group} />
            ))}
          </ul>
        )}
      </Card>
      {isAdding && <NewGroupDialog nodes={[]} onClose={() => setAdding(false)} />}
    </div>
  );
}
