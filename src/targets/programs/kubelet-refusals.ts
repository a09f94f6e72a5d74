import { keyName, suggesting } from '../../findings/wording';
import { isTinySize, parseQuantity } from '../../grammar/quantities';
import { pythonStr } from '../../yaml/python';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import {
  type Agreement,
  componentAgreements,
  excludes,
  needs,
  needsGate,
  refusalsOf,
  stated,
} from './agreements';
import { kubeletFacts } from './kubelet-facts';
import type { UpstreamRefusal } from './refusal';
import type { DecodedSettings } from './settings';

const gated: readonly Agreement[] = [
  needsGate('cpuCFSQuotaPeriod', 'CustomCPUCFSQuotaPeriod', (it) => it.seconds('cpuCFSQuotaPeriod') !== 0.1),
  needsGate('imageMaximumGCAge', 'ImageMaximumGCAge'),
  needsGate('serverTLSBootstrap', 'RotateKubeletServerCertificate'),
  needsGate('shutdownGracePeriod', 'GracefulNodeShutdown'),
  needsGate('shutdownGracePeriodByPodPriority', 'GracefulNodeShutdownBasedOnPodPriority'),
  needsGate('memorySwap.swapBehavior', 'NodeSwap'),
  needsGate('crashLoopBackOff.maxContainerRestartPeriod', 'KubeletCrashLoopBackOffMax'),
  needsGate('imagePullCredentialsVerificationPolicy', 'KubeletEnsureSecretPulledImages'),
  needsGate('tracing', 'KubeletTracing', (it) => it.value('tracing') !== undefined),
  needsGate('enableSystemLogQuery', 'NodeLogQuery', (it) => it.value('enableSystemLogQuery') === true),
  needsGate(
    'memoryReservationPolicy',
    'MemoryQoS',
    (it) => it.text('memoryReservationPolicy') === 'TieredReservation',
  ),
];

const [low, high] = ['imageGCLowThresholdPercent', 'imageGCHighThresholdPercent'] as const;
const [youngest, oldest] = ['imageMinimumGCAge', 'imageMaximumGCAge'] as const;
const [allowlist, policy] = [
  'preloadedImagesVerificationAllowlist',
  'imagePullCredentialsVerificationPolicy',
] as const;

const images: readonly Agreement[] = [
  [
    [low, high],
    (it) =>
      it.number(low) >= it.number(high) + (it.minor < 12 ? 1 : 0) &&
      `${stated(it, low)} must be below ${stated(it, high)}.`,
  ],
  [
    [oldest, youngest],
    (it) =>
      it.has(oldest) &&
      it.seconds(oldest) <= it.seconds(youngest) &&
      `${stated(it, oldest)} must be longer than ${stated(it, youngest)}.`,
  ],
  [[youngest], (it) => it.minor >= 36 && it.seconds(youngest) < 0 && `${youngest} must not be negative.`],
  [
    ['maxParallelImagePulls', 'serializeImagePulls'],
    (it) =>
      it.number('maxParallelImagePulls') > 1 &&
      it.has('serializeImagePulls') &&
      it.value('serializeImagePulls') === true &&
      'maxParallelImagePulls cannot be above 1 while serializeImagePulls is true.',
  ],
  [
    [allowlist, policy],
    (it) =>
      it.has(allowlist) &&
      it.text(policy) !== 'NeverVerifyAllowlistedImages' &&
      `${allowlist} needs ${policy}: NeverVerifyAllowlistedImages.`,
  ],
];

const enforce = 'enforceNodeAllocatable';
const enforced = (it: DecodedSettings): readonly Value[] =>
  it.value(enforce) ? it.items(enforce) : ['pods'];

function reservedCgroup(who: string): Agreement[] {
  const cgroup = `${who}ReservedCgroup`;
  const ways = [`${who}-reserved`, `${who}-reserved-compressible`];
  const used = (it: DecodedSettings): string[] => ways.filter((way) => enforced(it).includes(way));
  return [
    [
      [enforce, cgroup],
      (it) =>
        used(it).length > 0 && !it.has(cgroup) && `${enforce} holds ${used(it)[0]}, which needs ${cgroup}.`,
    ],
    [[enforce], (it) => used(it).length > 1 && `${enforce} cannot hold both ${ways.join(' and ')}.`],
    excludes('reservedSystemCPUs', cgroup),
  ];
}

function reservedMemoryProblem(it: DecodedSettings): string | undefined {
  const seen = new Set<string>();
  for (const reservation of it.items('reservedMemory')) {
    const limits = dig(reservation, 'limits');
    for (const [name, amount] of isMapping(limits) ? limits : []) {
      const what = `${pythonStr(name)} on NUMA node ${pythonStr(dig(reservation, 'numaNode') ?? 0)}`;
      if (!/^(memory$|hugepages-)/.test(pythonStr(name)))
        return `reservedMemory takes only memory and hugepages-SIZE, not ${what}.`;
      if (parseQuantity(pythonStr(amount)) === 0) return `reservedMemory must not be 0 for ${what}.`;
      if (seen.has(what)) return `reservedMemory holds ${what} twice.`;
      seen.add(what);
    }
  }
  return undefined;
}

const reservesCpu = (it: DecodedSettings): boolean =>
  it.has('reservedSystemCPUs') ||
  ['kubeReserved.cpu', 'systemReserved.cpu'].some((field) => parseQuantity(it.text(field)));

const capacity: readonly Agreement[] = [
  ...reservedCgroup('system'),
  ...reservedCgroup('kube'),
  [
    [enforce],
    (it) =>
      it.minor >= 31 &&
      new Set(enforced(it)).size < enforced(it).length &&
      `${enforce} holds an item twice. Lists add up across classes.`,
  ],
  [
    [enforce],
    (it) =>
      enforced(it).includes('none') &&
      new Set(enforced(it)).size > 1 &&
      `${enforce} cannot hold anything beside none.`,
  ],
  [
    ['cgroupsPerQOS', enforce],
    (it) =>
      !it.value('cgroupsPerQOS') &&
      enforced(it).some((item) => item !== 'none' || it.minor < 31) &&
      `cgroupsPerQOS can be false only with ${it.minor < 31 ? `an empty ${enforce}` : `${enforce}: [none]`}.`,
  ],
  needs('systemCgroups', 'cgroupRoot'),
  [['reservedMemory'], reservedMemoryProblem],
  [
    ['cpuManagerPolicy', 'reservedSystemCPUs', 'kubeReserved', 'systemReserved'],
    (it) =>
      it.text('cpuManagerPolicy') === 'static' &&
      !reservesCpu(it) &&
      'The cpuManagerPolicy static needs reservedSystemCPUs, or some cpu in kubeReserved or systemReserved.',
  ],
  [
    ['cpuManagerPolicyOptions', 'cpuManagerPolicy'],
    (it) =>
      it.has('cpuManagerPolicyOptions') &&
      it.text('cpuManagerPolicy') === 'none' &&
      'cpuManagerPolicyOptions needs cpuManagerPolicy: static.',
  ],
  [
    ['memoryManagerPolicy', 'reservedMemory'],
    (it) =>
      it.text('memoryManagerPolicy') === 'Static' &&
      !it.has('reservedMemory') &&
      'The memoryManagerPolicy Static needs reservedMemory.',
  ],
];

function softEvictionProblem(it: DecodedSettings): string | undefined {
  const periods = it.entries('evictionSoftGracePeriod');
  // These two shares switch a signal off.
  const [signal] =
    [...it.entries('evictionSoft')].find(
      ([name, at]) => at !== '0%' && at !== '100%' && !periods.has(name),
    ) ?? [];
  return signal === undefined
    ? undefined
    : `evictionSoft has ${pythonStr(signal)}, which needs a time in evictionSoftGracePeriod.`;
}

const [grace, critical] = ['shutdownGracePeriod', 'shutdownGracePeriodCriticalPods'] as const;

const others: readonly Agreement[] = [
  [['evictionSoft', 'evictionSoftGracePeriod'], softEvictionProblem],
  [
    [critical, grace],
    (it) =>
      it.seconds(critical) > it.seconds(grace) &&
      `${stated(it, critical)} must fit within ${stated(it, grace)}.`,
  ],
  excludes('shutdownGracePeriodByPodPriority', grace),
  [
    ['enableSystemLogQuery', 'enableSystemLogHandler'],
    (it) =>
      it.value('enableSystemLogQuery') === true &&
      !it.value('enableSystemLogHandler') &&
      'enableSystemLogQuery needs enableSystemLogHandler.',
  ],
  [['runOnce'], (it) => it.has('runOnce') && 'The kubelet no longer starts with runOnce.'],
  [
    ['registerWithTaints'],
    (it) =>
      it.items('registerWithTaints').some((taint) => !dig(taint, 'key') || dig(taint, 'timeAdded')) &&
      'Each item of registerWithTaints needs a key, and must have no timeAdded.',
  ],
];

const agreements = [...componentAgreements, ...gated, ...images, ...capacity, ...others];

const sizePaths: readonly Path[] = [
  ['containerLogMaxSize'],
  ...['kubeReserved', 'systemReserved'].flatMap((field) => [
    [field, 'memory'],
    [field, 'ephemeral-storage'],
  ]),
  ...['evictionHard', 'evictionSoft'].flatMap((field) =>
    ['memory', 'nodefs', 'imagefs'].map((what) => [field, `${what}.available`]),
  ),
];

function tinySizes(value: Value | undefined): UpstreamRefusal[] {
  return sizePaths.flatMap((path) => {
    const size = dig(value, ...path);
    if (typeof size !== 'string' || !isTinySize(size)) return [];
    const meant = `${size.replace(/[a-z]$/, '')}Mi`;
    const message = `${keyName(path)} is ${size}, less than a ${/\d$/.test(size) ? 'megabyte' : 'kilobyte'}${suggesting(meant)}`;
    return { topic: 'value', path, message, severity: 'warning' };
  });
}

/** What the kubelet of Kubernetes 1.`minor` would refuse or ignore in a KubeletConfiguration. */
export function kubeletRefusals(
  value: Value | undefined,
  minor: number,
  flagged?: ReadonlySet<string>,
): UpstreamRefusal[] {
  return [...refusalsOf(kubeletFacts, agreements, value, minor, flagged), ...tinySizes(value)];
}
