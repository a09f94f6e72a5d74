import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, listed } from '../../../../findings/wording';
import { entriesOf } from '../../../../yaml/plain';
import { runsStaticPods } from '../../read-flags';

export default {
  id: 'control-plane-options',
  severity: 'error',
  explanation:
    'The formula’s loop over the daemon_opts of the scheduler and the controller manager produces YAML that Salt cannot read. The API server’s and the kubelet’s work.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      scheduler:\n        daemon_opts:\n          profiling: false',

  *checkSettings(node) {
    // Static pods are written from other templates.

    if (node.spec.role !== 'control' || runsStaticPods(node.pillar)) return;
    for (const daemon of ['scheduler', 'controller_manager']) {
      const path = ['kubernetes', 'master', daemon, 'daemon_opts'];
      const flags = entriesOf(node.value(path)).map(([flag]) => flag);
      if (flags.length === 0) continue;
      yield {
        message: `${keyName(path)} sets ${listed(flags)}, and with any flag there Salt cannot compile the control node.`,
        path,
        isAboutKey: true,
        fix: removeKey('daemon_opts'),
      };
    }
  },
} satisfies Rule;
