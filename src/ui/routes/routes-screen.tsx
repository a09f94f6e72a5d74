import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { ScopePicker } from '../forms/scope-picker';
import { SettingsForm } from '../forms/settings-form';
import { useHostScope } from '../forms/use-host-scope';

export default function RoutesScreen(): ReactNode {
  const scope = useHostScope({ kind: 'cluster' });
  return (
    <Screen
      title="Routes and DNS"
      description="Static routes on each interface, and how the nodes look names up."
    >
      {scope && <ScopePicker scope={scope} withMaster />}
      {scope && <SettingsForm form="routes" scope={scope} />}
    </Screen>
  );
}
