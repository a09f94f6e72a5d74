import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { ConfirmDialog } from '../controls/dialog';
import { ActionsMenu, type MenuItem } from '../controls/menu';
import { makeChange } from '../controls/toast';
import { FormDialog, type FormField } from '../forms/form-dialog';

const kinds = {
  rack: {
    rename: 'renameRack',
    remove: 'removeRack',
    afterRename: 'The zone of its nodes changes with it.',
    afterRemoval: 'take addresses in the cluster’s own subnets',
  },
  group: {
    rename: 'renameGroup',
    remove: 'removeGroup',
    afterRename: undefined,
    afterRemoval: 'take the role’s settings',
  },
} as const;

interface ClassMenuProps {
  readonly kind: keyof typeof kinds;
  readonly name: string;
  readonly nameField: FormField;
  /** Those before Rename and Remove. */
  readonly items: readonly MenuItem[];
  readonly onRenamed?: (name: string) => void;
}

/** The menu of a rack or a group, with the dialogs that rename and remove it. */
export function ClassMenu({ kind, name, nameField, items, onRenamed }: ClassMenuProps): ReactNode {
  const [dialog, setDialog] = useState<'rename' | 'remove'>();
  const disabled = useModelStore((state) => state.readOnly);
  const { rename, remove, afterRename, afterRemoval } = kinds[kind];
  const close = (): void => setDialog(undefined);
  return (
    <>
      <ActionsMenu
        of={`the ${kind} ${name}`}
        items={[
          ...items,
          { label: 'Rename…', icon: Pencil, disabled, onSelect: () => setDialog('rename') },
          { label: 'Remove…', icon: Trash2, danger: true, disabled, onSelect: () => setDialog('remove') },
        ]}
      />
      {dialog === 'rename' && (
        <FormDialog
          title={`Rename the ${kind} ${name}`}
          description={afterRename}
          submitLabel="Rename"
          fields={[{ ...nameField, initial: name }]}
          onSubmit={async (text) => {
            const outcome = await runChange(rename, { name, to: text('name') });
            if (outcome.ok) onRenamed?.(text('name'));
            return outcome;
          }}
          onClose={close}
        />
      )}
      {dialog === 'remove' && (
        <ConfirmDialog
          danger
          title={`Remove the ${kind} ${name}?`}
          description={`Its settings go. Its nodes stay, and ${afterRemoval}. You can undo this.`}
          confirmLabel="Remove"
          onConfirm={() => makeChange(remove, { name })}
          onClose={close}
        />
      )}
    </>
  );
}
