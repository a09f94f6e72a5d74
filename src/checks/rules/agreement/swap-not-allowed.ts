import { blame } from '../../../findings/blame';
import type { Rule } from '../../../findings/rule';
import { keyName } from '../../../findings/wording';
import { isTrue } from '../../flag-rows';

export default {
  id: 'swap-not-allowed',
  severity: 'error',
  explanation:
    'From 1.8 the kubelet does not start on a node with swap, unless fail_on_swap is false. kubeadm’s playbook turns swap off unless failSwapOn is false, so LimitedSwap alone is a warning.',
  example:
    'parameters:\n  linux:\n    storage:\n      enabled: true\n      swap:\n        extra:\n          enabled: true\n          engine: file\n          device: /swapfile\n          size: 2048',

  *checkSettings({ spec: { flags, swap } }) {
    const kubelet = flags.get('the kubelet');
    const fails = kubelet?.get('fail-swap-on');
    if (!fails || !isTrue.test(fails.value)) return;
    const setting = `${fails.path.at(-1)} is true${fails.isDefault ? ' by default' : ''}`;
    for (const device of swap) {
      const message = `The node has swap on ${device.value} while ${setting}, so the kubelet does not start.`;
      yield { message, ...blame(device, fails) };
    }
    const use = kubelet?.get('swap-behavior');
    if (use?.value !== 'LimitedSwap') return;
    const message = `${keyName(use.path)} is LimitedSwap while ${setting}, so swap is turned off and pods get none.`;
    yield { message, path: use.path, severity: 'warning' };
  },
} satisfies Rule;
