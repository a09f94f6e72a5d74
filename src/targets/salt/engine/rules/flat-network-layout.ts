import type { Rule } from '../../../../findings/rule';
import { activeRoles, namedEngine, networkPath } from '../../engines-in-use';
import { detectFormula } from '../../render/detect';
import { migrateNetwork } from './migrate-network';

export default {
  id: 'flat-network-layout',
  severity: 'warning',
  explanation:
    'Formula 2018.11 reads each engine’s settings under network:ENGINE. The fix moves them there, in the cluster layer only. The older formulas cannot deploy the result, so apply it when you upgrade the formula.',
  example:
    '# in a model for formula 2017.09\nparameters:\n  kubernetes:\n    pool:\n      network:\n        engine: calico\n        image: calico/node',
  needsRealLayers: true,

  *checkCluster({ samples }) {
    const old = samples.filter(
      (node) =>
        !node.kind.isIncomplete &&
        activeRoles(node.pillar).length > 0 &&
        detectFormula(node.pillar) !== '2018.11',
    );
    const [node] = old;
    const role = node && activeRoles(node.pillar).findLast((each) => namedEngine(node.pillar, each));
    if (!node || !role) return;
    yield {
      message: `The network keys are laid out for formula ${detectFormula(node.pillar)} (engine: ${namedEngine(node.pillar, role)}), so formula 2018.11 cannot deploy these nodes.`,
      path: [...networkPath(role), 'engine'],
      related: [networkPath(role), ['kubernetes', role], ['kubernetes']],
      nodes: old.flatMap((each) => each.kind.nodes),
      fix: () => ({
        label: 'Migrate to the layout of 2018.11',
        apply: (draft) => migrateNetwork(draft, old),
      }),
    };
  },
} satisfies Rule;
