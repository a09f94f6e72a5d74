import type { Format } from '../../../spec/formats';
import {
  address,
  allWith,
  anything,
  closed,
  duration,
  flag,
  integer,
  type Key,
  type Keys,
  named,
  text,
} from '../../../spec/key';

function reserved(who: string, what: string): Key {
  const cpu = `Kept from pods for ${what}, such as 0.5 or 500m.`;
  const memory = `Kept from pods for ${what}, such as 512Mi or 1Gi.`;
  return text(`What pods leave for ${what}, such as cpu=500m,memory=1Gi.`, {
    label: `Reserved for ${who}`,
    parts: {
      'cpu=': text(cpu, { label: `CPU for ${who}`, format: 'cpu', unit: 'cores' }),
      'memory=': text(memory, { label: `Memory for ${who}`, format: 'size', unit: 'Mi, Gi' }),
    },
  });
}

function threshold(label: string, what: string, usual: string, format: Format = 'sizeOrPercent'): Key {
  const unit = format === 'sizeOrPercent' ? 'Mi, Gi, %' : 'inodes, %';
  return text(`Pods are evicted at once when less than this is ${what}.`, {
    label,
    default: usual,
    format,
    unit,
  });
}

const percent = { unit: '%', range: [0, 100] } as const;
// A flag's value is text to the formula, so a boolean and its name are the same.
const trueOrFalse = ['true', 'false'];

const flags: Keys = {
  ...allWith(
    { section: 'Capacity' },
    {
      'max-pods': integer('The most pods that a node runs.', {
        label: 'Max pods',
        unit: 'pods',
        default: 110,
        range: [1, 65535],
      }),
      'system-reserved': reserved('the system', 'the operating system'),
      'kube-reserved': reserved('Kubernetes', 'the kubelet and the container runtime'),
    },
  ),
  ...allWith(
    { section: 'Eviction' },
    {
      'eviction-hard': text(
        'When pods are evicted, such as memory.available<100Mi. A signal that it leaves out has no threshold.',
        {
          label: 'Eviction thresholds',
          parts: {
            'memory.available<': threshold('Free memory', 'free of the memory', '100Mi'),
            'nodefs.available<': threshold('Free disk', 'free on the kubelet’s disk', '10%'),
            'nodefs.inodesFree<': threshold(
              'Free inodes',
              'free of that disk’s inodes',
              '5%',
              'countOrPercent',
            ),
            'imagefs.available<': threshold('Free image disk', 'free on the disk that holds images', '15%'),
          },
        },
      ),
    },
  ),
  ...allWith(
    { section: 'Image clean-up' },
    {
      'image-gc-high-threshold': integer('Unused images are deleted once their disk is this full.', {
        label: 'Start at',
        default: 85,
        ...percent,
      }),
      'image-gc-low-threshold': integer('Deleting stops once the disk is down to this.', {
        label: 'Stop at',
        default: 80,
        ...percent,
      }),
      'minimum-image-ttl-duration': duration('An unused image is kept for at least this long.', {
        label: 'Minimum image age',
        default: '2m',
        unit: 's, m, h',
      }),
    },
  ),
  ...allWith(
    { section: 'Labels and taints' },
    {
      'node-labels': text(
        'Each as key=value. A node takes them when it registers, beside the formula’s own for its role.',
        { label: 'Labels', noun: 'label', format: 'label' },
      ),
      'register-with-taints': text(
        'Each as key=value:NoSchedule. A node takes them when it first registers.',
        {
          label: 'Taints',
          noun: 'taint',
          format: 'taint',
        },
      ),
    },
  ),
  ...allWith(
    { section: 'Access' },
    {
      'anonymous-auth': anything('Whether the kubelet serves callers without credentials. Keep it false.', {
        label: 'Anonymous callers',
        choices: trueOrFalse,
        default: 'true',
      }),
      'authentication-token-webhook': anything(
        'Whether the API server is asked to vouch for a caller’s token.',
        { label: 'Token sign-in', choices: trueOrFalse, default: 'false' },
      ),
      'client-ca-file': text(
        'The authority whose certificates callers, such as the API server, sign in with.',
        { label: 'Client CA file' },
      ),
      'authorization-mode': text(
        'Webhook asks the API server what a caller may do. AlwaysAllow lets any caller run commands in pods.',
        { label: 'Authorisation', choices: ['Webhook', 'AlwaysAllow'], default: 'AlwaysAllow' },
      ),
      'read-only-port': integer('Shows the node’s pods to anyone. 0 closes it.', {
        label: 'Read-only port',
        default: 10255,
        range: [0, 65535],
      }),
    },
  ),
};

const behaviour = { section: 'Behaviour', required: true };

/** Under `kubernetes:master`. Those that `kubernetes:pool` has too apply to every kubelet. */
export const masterKubeletKeys = {
  kubelet: closed('The kubelet of a control node.', {
    address: address('Where the kubelet listens: the node’s address on a network, or 0.0.0.0 for all.', {
      label: 'Bind address',
      ...behaviour,
    }),
    allow_privileged: flag('Lets pods run privileged containers, which most network engines need.', {
      label: 'Allow privileged',
      ...behaviour,
    }),
    fail_on_swap: flag('Stops the kubelet from starting on a node that has swap turned on.', {
      label: 'Fail on swap',
      ...behaviour,
    }),
    daemon_opts: named(
      'Further flags for the kubelet, each without its leading dashes.',
      anything('The flag’s value.'),
      { children: flags, hasOwnRules: true },
    ),
  }),
  verbosity: integer('How much the kubelet and the other Kubernetes services log, from 0 to 10.', {
    label: 'Verbosity',
    default: 2,
    range: [0, 10],
    ...behaviour,
  }),
  unschedulable: flag(
    'Unschedulable control nodes register with a taint that keeps ordinary pods off them.',
    { id: 'schedulable', label: 'Control nodes take pods', inverted: true, default: true, ...behaviour },
  ),
} satisfies Keys;
