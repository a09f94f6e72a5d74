import type { TargetChoice } from '../target-choices';

export default {
  id: 'kubeadm',
  label: 'kubeadm',
  summary: 'Today’s Kubernetes on Ubuntu 24.04 or Debian, deployed by one Ansible playbook.',
  versions: [
    { version: '1.37.4', isSupported: true },
    { version: '1.36.4', isSupported: true },
    { version: '1.35.8', isSupported: true },
    { version: '1.34.3', isSupported: false },
    { version: '1.33.13', isSupported: false },
  ],
  hasMaster: false,
  hasIpv6: true,
} satisfies TargetChoice;
