import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';

const apiServer = 'cluster:apiServer:extraArgs';
const anyone = 'anyone who reaches a node may use its kubelet';

const unsafe: readonly (readonly [key: string, value: RegExp, effect: string])[] = [
  [
    'kubelet:authentication:anonymous:enabled',
    /^true$/i,
    'the kubelet takes requests from callers that it does not know',
  ],
  [
    'kubelet:authorization:mode',
    /^AlwaysAllow$/,
    'every caller that the kubelet knows may run commands in its containers',
  ],
  ['kubelet:readOnlyPort', /^[1-9]/, 'anyone who reaches a node can read its pods and their settings'],
  ['node:kubeletExtraArgs:anonymous-auth', /^true$/i, anyone],
  ['node:kubeletExtraArgs:authorization-mode', /^AlwaysAllow$/, anyone],
  [
    'node:kubeletExtraArgs:read-only-port',
    /^[1-9]/,
    'anyone who reaches a node can read its pods and their settings',
  ],
  [`${apiServer}:authorization-mode`, /AlwaysAllow/, 'every caller of the API may do anything'],
  [
    `${apiServer}:enable-admission-plugins`,
    /^(?!.*NodeRestriction)/,
    'NodeRestriction is no longer on, and one node’s kubelet may change the others',
  ],
  [`${apiServer}:encryption-provider-config`, /^$/, 'Secrets are stored in the clear'],
];

export default {
  id: 'unsafe-setting',
  severity: 'warning',
  explanation:
    'A kubeadm cluster is safe as made. These settings take that away: an open kubelet, no authorisation, no NodeRestriction, or no encryption of Secrets.',
  example: 'parameters:\n  kubeadm:\n    kubelet:\n      readOnlyPort: 10255',

  *checkSettings(node) {
    for (const [key, value, effect] of unsafe) {
      const path = ['kubeadm', ...key.split(':')];
      const [name = '', text] = [path.at(-1), node.text(path)];
      if (text !== undefined && value.test(text))
        yield {
          message: `With this ${key.replace(/^.*[eE]xtraArgs:|^kubelet:/, '')}, ${effect}.`,
          path,
          isAboutKey: true,
          fix: removeKey(name),
        };
    }
  },
} satisfies Rule;
