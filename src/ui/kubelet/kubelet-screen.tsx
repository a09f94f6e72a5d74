import type { ReactNode } from 'react';
import { ScopedScreen } from '../forms/scoped-screen';

export default function KubeletScreen(): ReactNode {
  return (
    <ScopedScreen
      form="kubelet"
      title="Kubelet"
      description="The flags in /etc/default/kubelet, on control and compute nodes."
    />
  );
}
