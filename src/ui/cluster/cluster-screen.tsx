import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { SettingsForm } from '../forms/settings-form';
import { ClusterIdentity } from './cluster-identity';

export default function ClusterScreen(): ReactNode {
  return (
    <Screen section="cluster">
      <ClusterIdentity />
      <SettingsForm form="cluster" scope={{ kind: 'cluster' }} />
    </Screen>
  );
}
