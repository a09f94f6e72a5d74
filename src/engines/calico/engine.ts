import type { Engine } from '../../spec/engine';

export const calico: Engine = {
  id: 'calico',
  family: 'calico',
  name: 'Calico',
  label: 'Calico',
  summary: 'Routes pod traffic with BGP or in an overlay, and can enforce network policies.',
  targets: ['kubeadm', 'salt'],
  blockPrefix: 26,
};
