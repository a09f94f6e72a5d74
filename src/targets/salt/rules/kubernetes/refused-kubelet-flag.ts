import type { Rule } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { kubeletFlags } from '../../render/kubelet/kubelet-flags';
import { refusedFlags } from '../../render/kubelet/refused-flags';
import { atVersion } from '../control-plane';
import { flagProblems } from '../flag-problems';

export default {
  id: 'refused-kubelet-flag',
  severity: 'error',
  explanation:
    'A kubelet exits on a flag that its version lacks, on a value that it cannot read, and on flags that disagree. Its version is the tag of the hyperkube image, and the formula itself writes flags that later kubelets have dropped.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        daemon_opts:\n          max-pod: 60',

  *checkSettings(node) {
    const kubelet = kubeletFlags(node.pillar);
    if (!kubelet) return;
    const { flags, version, isVersionAssumed } = kubelet;
    // A flag whose key is missing has no value to judge.
    const written = flags.filter(
      ({ path, isDefault }) => !path || isDefault || node.value(path) !== undefined,
    );
    const outgrown = new Set<string>();
    const own = refusedFlags('kubelet', written, version.minor).filter(({ flag }) => {
      const isAlwaysRefused = (): boolean =>
        [7, 11].every((minor) => refusedFlags('kubelet', [flag], minor).length > 0);
      const isOwn = flag.path && !flag.isDefault && (flag.path.includes('daemon_opts') || isAlwaysRefused());
      if (!isOwn) outgrown.add(`--${flag.name}`);
      return isOwn;
    });
    yield* flagProblems(node, own, 'The node will not join.');
    if (outgrown.size === 0 || isVersionAssumed) return;
    yield {
      message: `Kubelet ${node.spec.kubernetesVersion?.value} refuses the formula’s ${listed([...outgrown], 'and', 8)}, so it does not start.`,
      ...atVersion(node),
    };
  },
} satisfies Rule;
