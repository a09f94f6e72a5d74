import type { Rule } from '../../../../findings/rule';
import { shown } from '../../../../findings/wording';
import { membersPath } from '../../follow-control-nodes';
import { apiServerPort } from '../../render/paths';

const takenPorts = new Map([
  [22, 'SSH'],
  [2379, 'etcd'],
  [2380, 'etcd'],
  [2381, 'etcd'],
  [apiServerPort, 'the API server'],
  [10248, 'the kubelet'],
  [10250, 'the kubelet'],
  [10257, 'the controller manager'],
  [10259, 'the scheduler'],
]);

export default {
  id: 'bad-endpoint',
  severity: 'error',
  explanation:
    'kubeadm:endpoint:members lists each control node by its hostname, and the first starts the cluster. HAProxy needs a port that is free on the control nodes, and keepalived an address.',
  example: 'parameters:\n  kubeadm:\n    endpoint:\n      port: 6443',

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
    const holder = takenPorts.get(Number(api.port));
    if (holder)
      yield {
        message: `The endpoint’s port ${api.port} is that of ${holder} on the control nodes, so HAProxy cannot listen on it.`,
        path: at('port'),
      };
    const address = node.text(at('address'));
    if (address !== undefined && !api.address && !api.isOnLoopback)
      yield {
        message: `The endpoint ${shown(address)} is no address, so keepalived cannot hold it. A name needs a load balancer of your own.`,
        path: at('address'),
      };
  },
} satisfies Rule;
