import type { Rule } from '../../../findings/rule';
import { familyOf } from '../../../net/address';
import { runsKubelet } from '../../../spec/cluster-node';
import type { NodeSpec } from '../../../spec/node-spec';
import { type FlagRow, isFalse, isTrue, rowProblems } from '../../flag-rows';

const [api, kubelet, kernel] = ['the API server', 'the kubelet', 'the kernel'] as const;
const byKubeadm = { when: ({ deployedBy }: NodeSpec) => deployedBy === 'kubeadm' };
const ofSeveral = { when: ({ etcd }: NodeSpec) => (etcd?.members.value.length ?? 0) > 1 };
const loop = 'the cluster’s DNS gets systemd-resolved’s loopback address and forwards to itself';

const bindsVirtualAddress = ({ sockets, virtualAddresses }: NodeSpec): boolean =>
  sockets.some(({ address }) => virtualAddresses.some(({ value }) => value === address?.value));

const hasIpv6Pods = ({ ranges }: NodeSpec): boolean =>
  ranges.some(({ kind, value }) => kind === 'pods' && familyOf(value.first) === 6);

// prettier-ignore
const rows: readonly FlagRow[] = [
  [kernel, 'net.ipv4.ip_forward', isFalse, 'the node passes no packets on for its pods', { when: runsKubelet }],
  [kernel, 'net.ipv4.conf.all.forwarding', isFalse, 'the node passes no packets on for its pods', { when: runsKubelet }],
  [kernel, 'net.ipv6.conf.all.forwarding', isFalse, 'the node passes no IPv6 packets on for its pods', { when: hasIpv6Pods }],
  [kernel, 'net.ipv6.conf.all.disable_ipv6', isTrue, 'the node has no IPv6, which its pods need', { when: hasIpv6Pods }],
  [kernel, 'net.ipv4.ip_nonlocal_bind', isFalse, 'HAProxy starts only on the node that holds the VIP', { when: bindsVirtualAddress }],
  [api, 'authorization-mode', /^(?!.*(Node|AlwaysAllow))./, 'kubelets lack the Node authoriser, and have no rights unless you grant them', { cure: 'Node,RBAC' }],
  [api, 'authorization-mode', /^Node$/, 'only kubelets have any rights', { cure: 'Node,RBAC' }],
  [api, 'anonymous-auth', isFalse, 'the API server refuses the health probes of its own pod, and is restarted again and again', byKubeadm],
  [api, 'insecure-port', /^(?!8080$)\d+$/, 'the formula’s kubectl commands, which use port 8080, fail', { cure: 8080 }],
  ['the controller manager', 'leader-elect', isFalse, 'the controllers of all control nodes act at once', ofSeveral],
  ['the scheduler', 'leader-elect', isFalse, 'the schedulers of all control nodes act at once', ofSeveral],
  [kubelet, 'address', /^(127\.|::1$)/, 'the API server cannot reach the kubelet, and kubectl logs and exec fail'],
  [kubelet, 'allow-privileged', isFalse, 'Flannel’s pod cannot start', { when: ({ engines }) => engines.some(({ engine }) => engine.family === 'flannel'), cure: true }],
  [kubelet, 'register-node', isFalse, 'the node does not add itself to the cluster'],
  [kubelet, 'resolv-conf', /\/stub-resolv\.conf$/, loop],
  [kubelet, 'resolv-conf', /^\/etc\/resolv\.conf$/, loop, byKubeadm],
];

export default {
  id: 'harmful-setting',
  severity: 'warning',
  explanation:
    'A program takes these values, and the cluster then does not work: no forwarding, no Node authoriser, no leader election, a kubelet on the loopback, or a resolv.conf that names systemd-resolved’s stub.',
  example:
    'parameters:\n  linux:\n    system:\n      kernel:\n        sysctl:\n          net.ipv4.ip_forward: 0',

  checkSettings: (node) => rowProblems(rows, node),
} satisfies Rule;
