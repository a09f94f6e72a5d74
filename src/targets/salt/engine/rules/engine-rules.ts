import { saltParts } from '../../../../engines/salt-parts';
import type { Rule } from '../../../../findings/rule';
import { activeRoles, enginesOfRole } from '../../engines-in-use';
import engineKeyConflict from './engine-key-conflict';
import flatNetworkLayout from './flat-network-layout';
import networkEngineCount from './network-engine-count';

const ownRules = [...saltParts.values()].flatMap((part) =>
  (part.rules ?? []).map((rule): Rule => ({
    ...rule,
    checkSettings: (node) =>
      activeRoles(node.pillar)
        .flatMap((role) => enginesOfRole(node.pillar, role))
        .flatMap((use) => (use.part === part ? [...rule.check(node, use)] : [])),
  })),
);

/** The rules on how an engine is chosen, and each engine's own. */
export const engineRules = [engineKeyConflict, flatNetworkLayout, networkEngineCount, ...ownRules].map(
  (rule: Rule) => ({ ...rule, topic: 'kubernetes' }),
);
