import type { Rule } from '../../../../findings/rule';
import { runsKubelet } from '../../../../spec/cluster-node';
import { isAtLeast } from '../../../../spec/kubernetes-version';
import { renderTarget } from '../../render/detect';
import { atVersion } from '../control-plane';

export default {
  id: 'unsupported-version',
  severity: 'error',
  explanation:
    'Formula 2018.11 gives the API server --etcd-quorum-read, which Kubernetes dropped in 1.13. Formula 2018.02 compares versions as fractions, so that 1.10 counts as older than 1.8.',
  example: 'parameters:\n  _param:\n    kubernetes_version: v1.13.0',

  *checkSettings(node) {
    const { formula, version, isVersionAssumed } = renderTarget(node.pillar);
    if (isVersionAssumed || !runsKubelet(node.spec) || node.kind.isApproximate) return;
    const start = `With Kubernetes ${node.spec.kubernetesVersion?.value}`;
    // From 1.15 on the kubelet fails too, which has its own finding.
    if (formula === '2018.11' && isAtLeast(version, 13) && !isAtLeast(version, 15)) {
      yield {
        ...atVersion(node),
        message: `${start} the API server refuses the formula’s --etcd-quorum-read, so it does not start.`,
      };
    } else if (formula === '2018.02' && isAtLeast(version, 10)) {
      const message = `${start} formula 2018.02 takes the version to be below 1.8, so the kubelet loses --fail-swap-on.`;
      yield { ...atVersion(node), message, severity: 'warning' };
    }
  },
} satisfies Rule;
