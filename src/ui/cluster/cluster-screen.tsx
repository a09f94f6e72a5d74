import type { ReactNode } from 'react';
import { Screen } from '../controls/layout';
import { OtherClustersPicker } from '../forms/other-clusters';
import { SettingsForm } from '../forms/settings-form';
import { usePresentation } from '../route/presented';
import { ClusterIdentity } from './cluster-identity';
import { MoveToKubeadm } from './move-to-kubeadm';

export default function ClusterScreen(): ReactNode {
  const isSalt = usePresentation().target === 'salt';
  return (
    <Screen section="cluster">
      <ClusterIdentity />
      {isSalt && <MoveToKubeadm />}
      <OtherClustersPicker />
      <SettingsForm form="cluster" scope={{ kind: 'cluster' }} />
    </Screen>
  );
}
