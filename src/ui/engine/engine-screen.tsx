import { Waypoints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { engineById } from '../../engines/all-engines';
import { useModelStore } from '../../store/model-store';
import { previewChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { ChoiceCards } from '../controls/choice-cards';
import { Card, Screen, SideBySide } from '../controls/layout';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { OtherClustersPicker } from '../forms/other-clusters';
import { SettingsForm } from '../forms/settings-form';
import { ChangeDialog } from '../review/change-dialog';
import { usePresentation } from '../route/presented';

function EnginePicker({ inUse }: { readonly inUse: readonly string[] }): ReactNode {
  const { engines } = usePresentation();
  const readOnly = useModelStore((state) => state.readOnly);
  const [isReviewing, setReviewing] = useState(false);
  // Arrow keys choose as they move, so choosing alone must not open the dialog.
  const [picked, setPicked] = useState<string>();
  const current = inUse.length === 1 ? inUse[0] : undefined;
  const wanted = picked === current ? undefined : picked;

  return (
    <Card title="Engine" description="You see the changes before a switch is made.">
      {!current && (
        <Notice tone="warning">
          {inUse.length === 0
            ? 'No engine is on, so pods get no network.'
            : `${inUse.map((engine) => engineById(engine).label).join(' and ')} are on together.`}{' '}
          Choose one.
        </Notice>
      )}
      <ChoiceCards
        label="Network engine"
        choices={engines.map((engine) => ({ ...engine, value: engine.id }))}
        inputProps={(value) => ({
          checked: value === (picked ?? current),
          disabled: readOnly,
          onChange: () => setPicked(value),
        })}
      />
      {wanted && (
        <SideBySide>
          <Button variant="primary" onClick={() => setReviewing(true)}>
            Review the switch to {engineById(wanted).label}
          </Button>
          <Button onClick={() => setPicked(undefined)}>
            {current ? `Keep ${engineById(current).label}` : 'Cancel'}
          </Button>
        </SideBySide>
      )}
      {isReviewing && wanted && (
        <ChangeDialog
          title={`Switch to ${engineById(wanted).label}`}
          confirmLabel="Switch"
          change={() => previewChange('setEngine', { engine: wanted })}
          onApplied={() => setPicked(undefined)}
          onClose={() => setReviewing(false)}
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
      {inUse?.[0] && <OtherClustersPicker />}
      {inUse?.[0] && <SettingsForm key={inUse[0]} form="engine" scope={{ kind: 'cluster' }} />}
    </Screen>
  );
}
