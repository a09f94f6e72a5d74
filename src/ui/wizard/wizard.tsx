import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import { messageOf } from '../../store/message-of';
import { addModel } from '../../store/saving/library';
import { askWorker } from '../../store/use-query';
import { foreground } from '../../store/worker/clients';
import type { ClusterOptions } from '../../targets/cluster-options';
import { newWorkspace } from '../../transfer/workspace';
import { Button } from '../controls/button';
import { Card } from '../controls/layout';
import { Notice } from '../controls/notice';
import { ProgressBar } from '../controls/states';
import { navigate } from '../route/route';
import { HostPlan } from './host-plan';
import { TableCard } from './table-card';
import { TablePlan } from './table-plan';
import { setTable, useTable } from './use-table';
import { WizardFields } from './wizard-fields';
import {
  besideTable,
  forgetAnswers,
  optionsIn,
  targetChoiceOf,
  useWizardForm,
  type WizardValues,
} from './wizard-form';
import styles from './wizard.module.css';

export default function Wizard(): ReactNode {
  const form = useWizardForm();
  const values = useWatch({ control: form.control }) as WizardValues;
  const { isSubmitting } = useFormState({ control: form.control });
  const table = useTable(form);
  const isSlow = foreground.useIsSlow();
  const [failure, setFailure] = useState<string>();
  const secrets = targetChoiceOf(values.target)?.hasMaster
    ? 'Secrets are made in this browser and stay here.'
    : 'The model holds no key, token or password.';

  async function create(options: ClusterOptions): Promise<void> {
    setFailure(undefined);
    try {
      const files = await (table.isGiven
        ? askWorker('newClusterFromTable', { text: table.text ?? '', given: besideTable(options) })
        : askWorker('newCluster', options));
      const modelId = await addModel(options.name, newWorkspace(files));
      setTable(undefined);
      forgetAnswers();
      navigate({ page: 'model', modelId }, { replace: true });
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <main className={styles.page}>
      <form
        className={styles.form}
        noValidate
        aria-label="New cluster"
        onSubmit={(event) => void form.handleSubmit(create)(event)}
      >
        <div className={styles.heading}>
          <Button variant="ghost" icon={ArrowLeft} onClick={() => navigate({ page: 'start' })}>
            Back
          </Button>
          <h1>New cluster</h1>
          <p className={styles.quiet}>
            The defaults make a valid model, and all but the target can be changed later.
          </p>
        </div>
        <div className={styles.questions}>
          <WizardFields form={form} hasTable={table.isGiven}>
            <TableCard text={table.text} onChange={setTable} />
          </WizardFields>
        </div>
        <Card
          className={styles.summary}
          title="What you get"
          description={`${table.isGiven ? 'The table’s nodes' : 'Hosts on the control network'}. ${secrets}`}
        >
          {table.isGiven ? <TablePlan preview={table.preview} /> : <HostPlan options={optionsIn(values)} />}
          {failure && <Notice tone="error">The cluster was not created. {failure}</Notice>}
          <Button
            type="submit"
            variant="primary"
            size="large"
            disabled={isSubmitting || table.isPending || table.preview?.refusal !== undefined}
          >
            Create cluster
          </Button>
          {isSubmitting && isSlow && <ProgressBar label="Creating…" onCancel={() => foreground.cancel()} />}
        </Card>
      </form>
    </main>
  );
}
