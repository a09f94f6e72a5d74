import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { OtherClustersPicker } from '../forms/other-clusters';
import { SettingsForm } from '../forms/settings-form';
import { ClusterIdentity } from './cluster-identity';

export default function ClusterScreen(): ReactNode {
  return (
    <Screen section="cluster">
      <ClusterIdentity />
      <OtherClustersPicker />
      <SettingsForm form="cluster" scope={{ kind: 'cluster' }} />
    </Screen>
  );
}
