import type { ReactNode } from 'react';
import { wholeCluster } from '../../spec/setting';
import type { FormName } from '../../targets/target';
import { Screen } from '../controls/layout';
import { OtherClustersPicker } from './other-clusters';
import { ScopePicker, useScope } from './scope-picker';
import { SettingsForm } from './settings-form';

interface FormScreenProps {
  readonly form: FormName;
  /** Whose settings can be overridden: those of the nodes that run Kubernetes, or of any host. */
  readonly scopes?: 'kubernetes' | 'hosts';
}

/** A screen that is only a form. */
export default function FormScreen({ form, scopes }: FormScreenProps): ReactNode {
  const chosen = useScope(wholeCluster);
  const scope = scopes ? chosen : wholeCluster;
  return (
    <Screen key={form} section={form}>
      {!scopes && <OtherClustersPicker />}
      {scope && scopes && <ScopePicker scope={scope} withMaster={scopes === 'hosts'} />}
      {scope && <SettingsForm form={form} scope={scope} />}
    </Screen>
  );
}
