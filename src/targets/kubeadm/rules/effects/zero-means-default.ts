import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';
import { isZero, kubeletZeros } from '../../../../spec/kubelet-zeros';

export default {
  id: 'zero-means-default',
  severity: 'warning',
  explanation:
    'In many fields of the kubelet’s configuration, zero cannot be told from no value, so it gives the default. The flag of the same name took zero for off, or for no wait.',
  example: 'parameters:\n  kubeadm:\n    kubelet:\n      imageMinimumGCAge: 0s',

  *checkSettings(node) {
    for (const [field, usual] of kubeletZeros) {
      const path = ['kubeadm', 'kubelet', ...field.split('.')];
      const text = node.text(path);
      if (!isZero(text)) continue;
      yield {
        message: `${keyName(path)} is ${text}, which the kubelet takes for its default of ${usual}.`,
        path,
        fix: removeKey(String(path.at(-1))),
      };
    }
  },
} satisfies Rule;
