import type { Rule } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { isUnresolved } from '../../../../spec/sourced';
import { kubeletFlags } from '../../render/kubelet/kubelet-flags';
import { refusedFlags } from '../../render/kubelet/refused-flags';
import { atVersion } from '../control-plane';

export default {
  id: 'refused-kubelet-flag',
  severity: 'error',
  explanation:
    'A kubelet exits on a flag or a value that it does not know. Its version is the tag of the hyperkube image, and the formula itself writes flags that later kubelets have dropped.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        daemon_opts:\n          max-pod: 60',
  isLastResort: true,

  *checkSettings(node) {
    const kubelet = kubeletFlags(node.pillar);
    if (!kubelet || kubelet.errors.length > 0) return;
    const usable = kubelet.flags.filter(({ value }) => !isUnresolved(value));
    const refused = refusedFlags(usable, kubelet.version);

    const outgrown = new Set<string>();
    for (const { flag, reason } of refused) {
      const isAlwaysRefused = [7, 11].every((minor) => refusedFlags([flag], { major: 1, minor }).length > 0);
      const isOwn = flag.path && !flag.isDefault && (flag.path.includes('daemon_opts') || isAlwaysRefused);
      if (isOwn)
        yield {
          message: reason.replace(/\.$/, ', so it does not start.'),
          path: flag.path,
          isAboutKey: flag.path.includes('daemon_opts'),
        };
      else outgrown.add(`--${flag.name}`);
    }
    if (outgrown.size === 0 || kubelet.isVersionAssumed) return;
    yield {
      message: `Kubelet ${node.spec.kubernetesVersion?.value} refuses the formula’s ${listed([...outgrown], 'and', 8)}, so it does not start.`,
      ...atVersion(node),
    };
  },
} satisfies Rule;
