import type { Rule } from '../../../../findings/rule';
import { shown } from '../../../../findings/wording';
import { membersPath } from '../../follow-control-nodes';

export default {
  id: 'bad-endpoint',
  severity: 'error',
  explanation:
    'kubeadm:endpoint:members lists each control node by its hostname, and the first starts the cluster. keepalived needs an address, and not a name.',
  example: 'parameters:\n  kubeadm:\n    endpoint:\n      address: api.example.org',

  *checkNode(node) {
    const { role, hostname, etcd, api } = node.spec;
    if (role !== 'control' || !hostname) return;
    const at = (name: string): string[] => ['kubeadm', 'endpoint', name];
    // The rules on etcd's members name any other list that lacks it.
    if (node.value([...membersPath, hostname.value]) === undefined && !etcd?.members.value.length) {
      const message = `${membersPath.join(':')} lacks ${hostname.value}, so that node cannot start the cluster and gets no API requests.`;
      yield { message, path: membersPath, cause: hostname.value };
    }
    if (node.text(at('balancer')) === 'external') return;
    const address = node.text(at('address'));
    if (address !== undefined && !api.address && !api.isOnLoopback)
      yield {
        message: `The endpoint ${shown(address)} is no address, so keepalived cannot hold it. A name needs a load balancer of your own.`,
        path: at('address'),
      };
  },
} satisfies Rule;
