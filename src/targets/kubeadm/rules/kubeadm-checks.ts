import type { CheckedTarget } from '../../../findings/target';
import { linuxRules } from '../../linux/rules/linux-rules';
import { upstreamRules } from '../upstream/upstream-rules';

export const kubeadmChecks: CheckedTarget['checks'] = {
  rules: [...upstreamRules, ...linuxRules],
  reader: 'playbook',
  quirks: { nodeName: /^linux:system:name$/, whole: /^linux:network:interface:[^:]+/ },
};
