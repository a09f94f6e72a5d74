import type { TargetChoice } from '../target-choices';

export default {
  id: 'salt',
  label: 'Salt',
  summary: 'Kubernetes 1.11 on Ubuntu 16.04, for a site that already runs the formulas of 2018.',
  versions: [],
  hasMaster: true,
  hasIpv6: false,
} satisfies TargetChoice;
