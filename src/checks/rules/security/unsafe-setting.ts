import type { Rule } from '../../../findings/rule';
import { type FlagRow, isFalse, isTrue, rowProblems } from '../../flag-rows';

const [api, kubelet, etcd] = ['the API server', 'the kubelet', 'etcd'] as const;
const ofKubelet = { toldBy: 'open-kubelet' };
const unrestricted = 'NodeRestriction is no longer on, and one node’s kubelet may change the others';

// prettier-ignore
const rows: readonly FlagRow[] = [
  [kubelet, 'anonymous-auth', isTrue, 'the kubelet takes requests from callers that it does not know', ofKubelet],
  [kubelet, 'authorization-mode', /^AlwaysAllow$/, 'every caller that the kubelet knows may run commands in its containers', ofKubelet],
  [kubelet, 'read-only-port', /^[1-9]/, 'anyone who reaches a node can read its pods and their settings', ofKubelet],
  [api, 'authorization-mode', /AlwaysAllow/, 'every caller of the API may do anything, and so may every pod', { cure: 'Node,RBAC' }],
  [api, 'insecure-bind-address', /^(?!127\.|::1$|localhost$)./, 'anyone who reaches the plain port there controls the cluster, without signing in', {
    cure: '127.0.0.1',
    when: ({ flags }) => flags.get(api)?.get('insecure-port')?.value !== '0',
  }],
  [api, 'enable-admission-plugins', /^(?!.*NodeRestriction)/, unrestricted, { toldBy: 'no-node-restriction' }],
  [api, 'encryption-provider-config', /^$/, 'Secrets are stored in the clear'],
  [api, 'service-account-lookup', isFalse, 'the token of a deleted service account still works'],
  [etcd, 'listen-client-urls', /http:\/\/(?!127\.|\[::1\]|localhost)/, 'anyone who reaches that address can read and change all of the cluster’s data'],
];

export default {
  id: 'unsafe-setting',
  severity: 'warning',
  explanation:
    'These settings open a cluster up: an open kubelet, AlwaysAllow, the API’s or etcd’s plain port off the loopback, no NodeRestriction, or no encryption of Secrets. With Salt, an API server without auth:mode runs with AlwaysAllow.',
  example: 'parameters:\n  kubeadm:\n    kubelet:\n      readOnlyPort: 10255',

  checkSettings: (node) => rowProblems(rows, node),
} satisfies Rule;
