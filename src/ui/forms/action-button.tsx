import { Plus, RefreshCw, RotateCcw, Route, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Answers } from '../../edit/fields/form';
import type { ActionView } from '../../edit/fields/form-view';
import type { Outcome } from '../../edit/outcome';
import { flushDrafts } from '../../store/drafts';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { Button, IconButton } from '../controls/button';
import { reportOutcome } from '../controls/toast';
import { FormDialog } from './form-dialog';
import { useOtherClusters } from './other-clusters';
import type { FormState } from './use-form-view';

const icons = { add: Plus, remove: Trash2, reset: RotateCcw, regenerate: RefreshCw, route: Route };

interface ActionButtonProps {
  readonly action: ActionView;
  readonly state: FormState;
  readonly iconOnly?: boolean;
}

export function ActionButton({ action, state, iconOnly }: ActionButtonProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const disabled = useModelStore((model) => model.readOnly);

  async function run(answers?: Answers): Promise<Outcome> {
    const alsoIn = useOtherClusters.getState();
    await flushDrafts();
    return runChange('runAction', { ...state.address, id: action.id, answers, alsoIn });
  }

  function onClick(): void {
    if (action.questions || action.confirm) setAsking(true);
    else void run().then(reportOutcome);
  }

  const shared = { icon: icons[action.icon], disabled, onClick };
  return (
    <>
      {iconOnly ? (
        <IconButton {...shared} label={action.label} />
      ) : (
        <Button {...shared} size="small">
          {action.label}
        </Button>
      )}
      {isAsking && (
        <FormDialog
          title={action.label}
          description={action.confirm}
          submitLabel={action.label}
          danger={action.icon === 'remove'}
          fields={action.questions ?? []}
          onSubmit={(_, answers) => run(answers)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
