import type { Rule } from '../../../findings/rule';
import { type CheckedTarget, rulesOfFiles } from '../../../findings/target';
import { linuxRules } from '../../linux/rules/linux-rules';
import { addOnRules } from '../charts/add-on-rules';
import { engineChartRules } from '../charts/engine-rules';
import { poolRules } from '../charts/pool-rules';
import { kubeadmDockerProblems } from '../render/docker-problems';
import { upstreamRules } from '../upstream/upstream-rules';

export const kubeadmChecks: CheckedTarget['checks'] = {
  rules: [
    ...upstreamRules,
    ...engineChartRules,
    ...addOnRules,
    ...poolRules,
    ...linuxRules,
    ...rulesOfFiles(import.meta.glob<Rule>('./*/*.ts', { eager: true, import: 'default' })),
  ],
  errors: ['vip-off-network', 'small-pod-range'],
  refusesValues: true,
  reader: 'playbook',
  dockerProblems: kubeadmDockerProblems,
  quirks: { nodeName: /^linux:system:name$/ },
};
