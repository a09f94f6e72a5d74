import type { Engine } from '../../spec/engine';

export const cilium: Engine = {
  id: 'cilium',
  family: 'cilium',
  name: 'Cilium',
  label: 'Cilium',
  summary: 'Forwards pod traffic with eBPF, and can enforce network policies.',
  targets: ['kubeadm'],
  blockPrefix: 24,
};
