import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { SettingsForm } from '../forms/settings-form';

export default function AddonsScreen(): ReactNode {
  return (
    <Screen title="Add-ons" description="What runs in the cluster besides your own workloads.">
      <SettingsForm form="addons" scope={{ kind: 'cluster' }} />
    </Screen>
  );
}
