import type { Engine } from '../../spec/engine';

export const flannel: Engine = {
  id: 'flannel',
  family: 'flannel',
  name: 'Flannel',
  label: 'Flannel',
  summary: 'A simple VXLAN overlay that asks nothing of your routers.',
  targets: ['kubeadm', 'salt'],
  blockPrefix: 24,
};
