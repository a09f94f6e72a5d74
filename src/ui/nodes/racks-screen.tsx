import { Ellipsis, Pencil, Plus, Rows3, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { runsKubelet } from '../../spec/cluster-node';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import type { RackRow } from '../../views/topology/rack-rows';
import { Button, IconButton } from '../controls/button';
import { ConfirmDialog } from '../controls/dialog';
import { Card, Screen } from '../controls/layout';
import { Menu } from '../controls/menu';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { makeChange } from '../controls/toast';
import { countOf } from '../controls/words';
import { FormDialog } from '../forms/form-dialog';
import { SettingsForm } from '../forms/settings-form';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';
import { NewRackDialog, rackNameField } from './new-rack-dialog';
import { overrideItems } from './overrides';
import styles from './table.module.css';

type Asked = { kind: 'add' } | { kind: 'rename' | 'remove'; name: string };

const choose = (rack: string): void =>
  navigate({ scope: { kind: 'rack', rack }, node: undefined, field: undefined });

interface RackLineProps {
  readonly rack: RackRow & { readonly name: string };
  readonly isChosen: boolean;
  readonly onAsk: (asked: Asked) => void;
}

function RackLine({ rack: { name, size, segments }, isChosen, onAsk }: RackLineProps): ReactNode {
  const disabled = useModelStore((state) => state.readOnly);
  const items = [
    ...overrideItems({ kind: 'rack', rack: name }, usePresentation()),
    { label: 'Rename…', icon: Pencil, disabled, onSelect: () => onAsk({ kind: 'rename', name }) },
    {
      label: 'Remove…',
      icon: Trash2,
      danger: true,
      disabled,
      onSelect: () => onAsk({ kind: 'remove', name }),
    },
  ];
  return (
    <li data-selected={isChosen}>
      <button type="button" className={styles.rack} aria-current={isChosen} onClick={() => choose(name)}>
        <strong>{name}</strong> <span className={styles.muted}>{countOf(size, 'node')}</span>{' '}
        <code className={styles.muted}>{segments[0]?.cidr}</code>
      </button>
      <Menu
        items={items}
        trigger={<IconButton icon={Ellipsis} size="small" label={`Actions for the rack ${name}`} />}
      />
    </li>
  );
}

export default function RacksScreen(): ReactNode {
  const { data, error } = useQuery('rackRows', undefined);
  const [dialog, setDialog] = useState<Asked>();
  const readOnly = useModelStore((state) => state.readOnly);
  const wanted = useRoute(({ scope }) => (scope?.kind === 'rack' ? scope.rack : undefined));
  const racks = (data ?? []).flatMap(({ name, ...rack }) => (name === undefined ? [] : { name, ...rack }));
  const unplaced = data
    ?.find(({ name }) => name === undefined)
    ?.shelves.filter(runsKubelet)
    .reduce((sum, { count }) => sum + count, 0);
  const chosen = (racks.find(({ name }) => name === wanted) ?? racks[0])?.name;
  const close = (): void => setDialog(undefined);
  const add = (
    <Button variant="primary" icon={Plus} disabled={readOnly} onClick={() => setDialog({ kind: 'add' })}>
      New rack
    </Button>
  );
  return (
    <Screen section="racks">
      {error && <Notice tone="error">{error}</Notice>}
      {!data && !error && <Loading />}
      {data && racks.length === 0 && (
        <EmptyState icon={Rows3} title="No racks yet" actions={add}>
          Every node is on the cluster’s own subnets, and in no zone.
        </EmptyState>
      )}
      {chosen !== undefined && (
        <>
          <Card
            title={countOf(racks.length, 'rack')}
            description={`${unplaced ? `No rack yet for ${countOf(unplaced, 'node')}. ` : ''}To fill a rack, select nodes under Control nodes or Compute nodes.`}
            actions={add}
          >
            <ul className={`${styles.list} ${styles.racks}`} aria-label="Racks">
              {racks.map((rack) => (
                <RackLine key={rack.name} rack={rack} isChosen={rack.name === chosen} onAsk={setDialog} />
              ))}
            </ul>
          </Card>
          <SettingsForm form="racks" scope={{ kind: 'rack', rack: chosen }} />
        </>
      )}
      {dialog?.kind === 'add' && <NewRackDialog nodes={[]} onAdded={choose} onClose={close} />}
      {dialog?.kind === 'rename' && (
        <FormDialog
          title={`Rename the rack ${dialog.name}`}
          description="The zone of its nodes changes with it."
          submitLabel="Rename"
          fields={[{ ...rackNameField, initial: dialog.name }]}
          onSubmit={async (text) => {
            const outcome = await runChange('renameRack', { name: dialog.name, to: text('name') });
            if (outcome.ok) choose(text('name'));
            return outcome;
          }}
          onClose={close}
        />
      )}
      {dialog?.kind === 'remove' && (
        <ConfirmDialog
          danger
          title={`Remove the rack ${dialog.name}?`}
          description="Its settings go. Its nodes stay, and take addresses in the cluster’s own subnets. You can undo this."
          confirmLabel="Remove"
          onConfirm={() => makeChange('removeRack', { name: dialog.name })}
          onClose={close}
        />
      )}
    </Screen>
  );
}
