import { Waypoints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Outcome } from '../../edit/outcome';
import { type EngineId, engines } from '../../spec/engine';
import { flushDrafts } from '../../store/drafts';
import { useModelStore } from '../../store/model-store';
import { previewChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { ChoiceCards } from '../controls/choice-cards';
import { Card, Row, Screen } from '../controls/layout';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { SettingsForm } from '../forms/settings-form';
import { ChangeDialog } from '../review/change-dialog';
import { engineChoices } from '../wizard/engine-choices';

interface Switching {
  readonly engine: EngineId;
  readonly outcome?: Outcome;
}

function EnginePicker({ inUse }: { readonly inUse: readonly EngineId[] }): ReactNode {
  const readOnly = useModelStore((state) => state.readOnly);
  const [switching, setSwitching] = useState<Switching>();
  // Arrow keys choose as they move, so choosing alone must not open the dialog.
  const [picked, setPicked] = useState<EngineId>();
  const current = inUse.length === 1 ? inUse[0] : undefined;
  const wanted = picked === current ? undefined : picked;

  async function review(engine: EngineId): Promise<void> {
    setSwitching({ engine });
    await flushDrafts();
    const outcome = await previewChange('setEngine', { engine });
    setSwitching((shown) => (shown?.engine === engine ? { engine, outcome } : shown));
  }

  return (
    <Card title="Engine" description="You see the changes before a switch is made.">
      {!current && (
        <Notice tone="warning">
          {inUse.length === 0
            ? 'No engine is on, so pods get no network.'
            : `${inUse.map((engine) => engines[engine].label).join(' and ')} are on together.`}{' '}
          Choose one.
        </Notice>
      )}
      <ChoiceCards
        label="Network engine"
        choices={engineChoices}
        inputProps={(value) => ({
          checked: value === (picked ?? current),
          disabled: readOnly,
          onChange: () => setPicked(value as EngineId),
        })}
      />
      {wanted && (
        <Row>
          <Button variant="primary" onClick={() => void review(wanted)}>
            Review the switch to {engines[wanted].label}
          </Button>
          <Button onClick={() => setPicked(undefined)}>
            {current ? `Keep ${engines[current].label}` : 'Cancel'}
          </Button>
        </Row>
      )}
      {switching && (
        <ChangeDialog
          title={`Switch to ${engines[switching.engine].label}`}
          confirmLabel="Switch"
          outcome={switching.outcome}
          onApplied={() => setPicked(undefined)}
          onClose={() => setSwitching(undefined)}
        />
      )}
    </Card>
  );
}

export default function EngineScreen(): ReactNode {
  const { data: inUse, error, revision } = useQuery('enginesInUse', undefined);
  return (
    <Screen section="engine">
      {error && <Notice tone="error">{error}</Notice>}
      {revision < 0 && <Loading />}
      {revision >= 0 && !error && !inUse && (
        <EmptyState icon={Waypoints} title="No Kubernetes nodes">
          An engine needs a control node to run on.
        </EmptyState>
      )}
      {inUse && <EnginePicker inUse={inUse} />}
      {inUse?.[0] && <SettingsForm key={inUse[0]} form="engine" scope={{ kind: 'cluster' }} />}
    </Screen>
  );
}
