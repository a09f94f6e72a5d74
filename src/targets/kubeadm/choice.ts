import type { TargetChoice } from '../target-choices';

export default {
  id: 'kubeadm',
  label: 'kubeadm',
  summary: 'Today’s Kubernetes on Ubuntu 24.04 or Debian, deployed by one Ansible playbook.',
  versions: [
    { version: '1.37.4', isSupported: true },
    { version: '1.36.0', isSupported: true },
    { version: '1.35.0', isSupported: true },
    { version: '1.34.3', isSupported: false },
    { version: '1.33.0', isSupported: false },
  ],
  hasMaster: false,
} satisfies TargetChoice;
