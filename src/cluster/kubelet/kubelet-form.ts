import type { Value } from '../../yaml/value';
import { pairValue, writePairs } from '../fields/field-value';
import type { Pair } from '../fields/input';
import { target, type Form, type Setting, type Target } from '../fields/setting';
import { networkReferences } from '../network/network-references';
import { Refusal } from '../outcome';

/** Formula 2018.11 configures a control node's kubelet from `master`, and the older ones from `pool`. */
function onEveryKubelet(path: string): Target[] {
  return [
    target('compute', `kubernetes:pool:${path}`),
    target('control', `kubernetes:master:${path}`),
    target('control', `kubernetes:pool:${path}`),
  ];
}

function flagValue(pair: Pair): Value {
  if (
    /(frequency|period|timeout|interval)$/.test(pair.key) &&
    !pair.key.startsWith('eviction-max') &&
    /^[1-9]\d*$/.test(pair.value)
  ) {
    throw new Refusal(`The kubelet wants a unit in --${pair.key}. Type ${pair.value}s for seconds.`);
  }
  return pairValue(pair);
}

const flagTargets = onEveryKubelet('kubelet:daemon_opts');

const flags: Setting = {
  id: 'flags',
  label: 'Extra flags',
  help: 'Passed last, as --name=value, so they win over the formula’s own.',
  input: { kind: 'pairs', noun: 'flag', keyFormat: 'flag' },
  targets: flagTargets,
  write: (draft, scope, value) =>
    writePairs(draft, scope, flagTargets, value as Pair[], { valueFor: flagValue }),
};

const behaviour: Setting[] = [
  {
    id: 'allow-privileged',
    label: 'Allow privileged',
    help: 'Lets pods run privileged containers, which most network engines need.',
    input: { kind: 'switch' },
    targets: onEveryKubelet('kubelet:allow_privileged'),
  },
  {
    id: 'fail-on-swap',
    label: 'Fail on swap',
    help: 'Stops the kubelet from starting on a node that has swap turned on.',
    input: { kind: 'switch' },
    targets: onEveryKubelet('kubelet:fail_on_swap'),
  },
  {
    id: 'verbosity',
    label: 'Verbosity',
    help: 'How much the kubelet logs, from 0 to 10. The other Kubernetes services use it too.',
    input: { kind: 'integer', min: 0, max: 10 },
    targets: onEveryKubelet('verbosity'),
  },
  {
    id: 'schedulable',
    label: 'Control nodes take pods',
    help: 'When off, control nodes register with a NoSchedule taint.',
    input: { kind: 'switch', inverted: true },
    fallback: false,
    targets: [target('control', 'kubernetes:master:unschedulable')],
  },
];

export const kubeletForm: Form = (project, scope) => [
  {
    id: 'behaviour',
    title: 'Behaviour',
    settings: [
      {
        id: 'address',
        label: 'Bind address',
        help: 'Where the kubelet listens: each node’s address on a network, or a typed one such as 0.0.0.0.',
        input: {
          kind: 'text',
          format: 'address',
          references: networkReferences(project, scope, 'kubernetes', 'address'),
        },
        targets: onEveryKubelet('kubelet:address'),
      },
      ...behaviour,
    ],
  },
  { id: 'flags', title: 'Flags', settings: [flags] },
];
