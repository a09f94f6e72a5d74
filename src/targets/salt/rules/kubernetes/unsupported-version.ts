import { holdsVersion, imagePath, rolesOf } from '../../../../checks/facts/engines';
import type { Rule } from '../../../../findings/rule';
import { isAtLeast } from '../../../../spec/kubernetes-version';
import { detectKubernetesVersion, renderTarget } from '../../render/detect';

export default {
  id: 'unsupported-version',
  severity: 'error',
  explanation:
    'Formula 2018.11 gives the API server --etcd-quorum-read, which Kubernetes dropped in 1.13. Formula 2018.02 compares versions as fractions, so that 1.10 counts as older than 1.8.',
  example: 'parameters:\n  _param:\n    kubernetes_version: v1.13.0',

  *checkSettings(node) {
    const { formula, version, isVersionAssumed } = renderTarget(node.pillar);
    if (isVersionAssumed || rolesOf(node).length === 0 || node.kind.isApproximate) return;
    const start = `With Kubernetes ${detectKubernetesVersion(node.pillar)}`;
    const common = { path: imagePath, part: holdsVersion };
    // From 1.15 on the kubelet fails too, which has its own finding.
    if (formula === '2018.11' && isAtLeast(version, 13) && !isAtLeast(version, 15)) {
      yield {
        ...common,
        message: `${start} the API server refuses the formula’s --etcd-quorum-read, so it does not start.`,
      };
    } else if (formula === '2018.02' && isAtLeast(version, 10)) {
      const message = `${start} formula 2018.02 takes the version to be below 1.8, so the kubelet loses --fail-swap-on.`;
      yield { ...common, message, severity: 'warning' };
    }
  },
} satisfies Rule;
