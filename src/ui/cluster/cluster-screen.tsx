import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { SettingsForm } from '../forms/settings-form';
import { ClusterIdentity } from '../nodes/cluster-identity';

export default function ClusterScreen(): ReactNode {
  return (
    <Screen
      title="Cluster"
      description="What every node shares. Values that depend on each other change together."
    >
      <ClusterIdentity />
      <SettingsForm form="cluster" scope={{ kind: 'cluster' }} />
    </Screen>
  );
}
