import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';

export default {
  id: 'plain-http-mirror',
  severity: 'warning',
  explanation:
    'Only TLS vouches for images, charts and the keys that sign the Kubernetes and runtime packages. System packages and downloads are verified either way.',
  example:
    'parameters:\n  kubeadm:\n    firewall:\n      mirrors:\n        kubernetes: http://mirror.example.org/k8s',

  *checkSettings(node) {
    for (const name of ['images', 'charts', 'kubernetes', 'docker']) {
      const path = ['kubeadm', 'firewall', 'mirrors', name];
      if (node.text(path)?.startsWith('http://'))
        yield {
          message: `${keyName(path)} is plain HTTP, so anyone on the way can choose what the nodes run. Use https://, with your CA if need be.`,
          path,
        };
    }
  },
} satisfies Rule;
