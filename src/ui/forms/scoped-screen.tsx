import type { ReactNode } from 'react';
import type { Scope } from '../../spec/cluster-node';
import type { FormAddress } from '../../store/worker/forms';
import { Screen } from '../controls/layout';
import { useRoute } from '../route/route';
import { ScopePicker } from './scope-picker';
import { SettingsForm } from './settings-form';

interface ScopedScreenProps extends Pick<FormAddress, 'form'> {
  readonly title: string;
  readonly description: string;
}

const wholeCluster: Scope = { kind: 'cluster' };

/** A screen of one form, whose settings can be overridden for a role, a group or a node. */
export function ScopedScreen({ form, title, description }: ScopedScreenProps): ReactNode {
  const scope = useRoute((route) => route.scope) ?? wholeCluster;
  return (
    <Screen title={title} description={description}>
      <ScopePicker scope={scope} />
      <SettingsForm form={form} scope={scope} />
    </Screen>
  );
}
