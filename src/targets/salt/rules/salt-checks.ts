import type { Rule } from '../../../findings/rule';
import { type CheckedTarget, rulesOfFiles } from '../../../findings/target';
import { linuxRules } from '../../linux/rules/linux-rules';
import { saltDockerProblems } from '../docker/docker-problems';
import { engineRules } from '../engine/rules/engine-rules';
import { activeRoles, enginesOfRole, namedEngine } from '../engines-in-use';
import { unmetNeeds } from '../needs/unmet-needs';
import { regenerated } from './model/stale-node-file';

const ownRules = rulesOfFiles(import.meta.glob<Rule>('./*/*.ts', { eager: true, import: 'default' }));

export const saltChecks: CheckedTarget['checks'] = {
  rules: [...ownRules, ...engineRules, ...linuxRules],
  reader: 'formula',
  quirks: {
    takesPrefix: /^keepalived:|^_param:cluster_vip_address$/,
    takesUnderscores:
      /^kubernetes:\w+:addons:|^kubernetes:.*:cluster_domain$|^_param:kubernetes_cluster_domain$/,
    nodeName: /^kubernetes:\w+:host:/,
  },
  // Two engines, one of them chosen in the older way.
  isLayoutUnclear: (pillar, [top, , section]) =>
    top === 'kubernetes' &&
    section === 'network' &&
    activeRoles(pillar).some((role) => enginesOfRole(pillar, role).length > 1 && namedEngine(pillar, role)),
  unmetNeeds,
  regenerated,
  dockerProblems: saltDockerProblems,
};
