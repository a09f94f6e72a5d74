import { timeFromZero, timeWhere } from '../../grammar/durations';
import { evictionSignals, reclaim, threshold } from '../../grammar/eviction';
import { type Grammar, grammarOf } from '../../grammar/grammar';
import { schemeOf } from '../../grammar/hosts';
import { imageRepository } from '../../grammar/images';
import { labelName, labelValue } from '../../grammar/labels';
import { amountWhere, cpuList, reservation } from '../../grammar/quantities';
import type { Configuration, Facts, FactTable } from './schema';
import {
  cipherSuites,
  componentFacts,
  fromZero,
  markBit,
  mostInt32,
  oomScore,
  tlsVersions,
  typeFacts,
} from './shared-facts';

const reservable: Facts = {
  names: ['cpu', 'memory', 'ephemeral-storage', 'storage', 'pid'],
  since: { 'ephemeral-storage': 8, pid: 14 },
  until: { storage: 7 },
};

const signals: Facts = {
  names: evictionSignals,
  since: { 'pid.available': 10, 'containerfs.available': 29, 'containerfs.inodesFree': 29 },
};

/** The kubelet makes a relative path whole, and tidies only that. */
const cleanPath: Grammar = {
  wanted: 'an ASCII path with no . or .. and no slash doubled or at its end',
  fits: (text) => /^([^/].*|\/|(\/(?!\.\.?(\/|$))[^/]+)+)$/.test(text) && /^\p{ASCII}*$/u.test(text),
};

const podSysctl = grammarOf(
  /^(kernel[./](sem|domainname|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)\*?|(net|user|fs[./]mqueue)[./]([a-z0-9][\w./-]*\*?|\*))$/,
  'a sysctl that a pod has to itself, such as net.core.somaxconn or kernel.msg*',
);

const imagePattern: Grammar = {
  wanted: 'an image with its registry and no tag, or a start of one that ends in /*',
  fits: (text) =>
    /^[^*\s][^*]*\/\*$/.test(text) ||
    (imageRepository.fits(text) && /^(?!docker\.io\/[^/]+$)([^/]*[.:][^/]*|localhost)\//.test(text)),
};

const tracingEndpoint: Grammar = {
  wanted: 'a host and a port, or a URL of dns, unix or unix-abstract',
  fits: (text) =>
    ['dns', 'unix', 'unix-abstract'].includes(schemeOf(text.includes('//') ? text : `dns://${text}`) ?? ''),
};

const gracePeriod = timeWhere('0s, or 1s or more', (seconds) => seconds === 0 || seconds >= 1);
const percent = { range: [0, 100], unit: '%' } as const;

const capacity: FactTable = {
  maxPods: { help: 'The most pods that the node runs.', ...fromZero, default: 110, unit: 'pods' },
  podsPerCore: { help: 'The most pods for each core; 0 sets no such limit.', ...fromZero, default: 0 },
  podPidsLimit: { help: 'The most processes in one pod; -1 sets no limit.', default: -1 },
  systemReserved: { help: 'What pods must leave for the operating system.', ...reservable },
  'systemReserved.*': { grammar: reservation },
  kubeReserved: { help: 'What pods must leave for the kubelet and the runtime.', ...reservable },
  'kubeReserved.*': { grammar: reservation },
  qosReserved: { names: ['memory'] },
  'qosReserved.*': { grammar: grammarOf(/^\+?0*(100|\d\d?)%+$/, 'a whole share, such as 50%') },
  reservedSystemCPUs: { help: 'CPUs that are kept for the system, such as 0-1.', grammar: cpuList },
  enforceNodeAllocatable: { help: 'Whose share of the node is enforced with a cgroup.' },
  'enforceNodeAllocatable.*': {
    choices: [
      'pods',
      'none',
      ...['system', 'kube'].flatMap((who) => [`${who}-reserved`, `${who}-reserved-compressible`]),
    ],
    since: { none: 10, 'system-reserved-compressible': 32, 'kube-reserved-compressible': 32 },
  },
  cpuManagerPolicy: {
    help: 'static gives guaranteed pods cores of their own.',
    choices: ['none', 'static'],
    default: 'none',
  },
  memoryManagerPolicy: {
    help: 'Static pins the memory of guaranteed pods to NUMA nodes.',
    choices: ['None', 'Static'],
    default: 'None',
  },
  topologyManagerPolicy: {
    help: 'How strictly a pod’s CPUs and devices must share a NUMA node.',
    choices: ['none', 'best-effort', 'restricted', 'single-numa-node'],
    default: 'none',
  },
  topologyManagerScope: {
    help: 'What is aligned as one piece.',
    choices: ['container', 'pod'],
    default: 'container',
  },
  cpuCFSQuota: { help: 'Throttles a container at its CPU limit.', default: true },
  cpuCFSQuotaPeriod: {
    default: '100ms',
    grammar: timeWhere('from 1ms to 1s', (time) => time >= 0.001 && time <= 1),
  },
  cgroupDriver: {
    help: 'Who manages cgroups. The runtime must use the same.',
    choices: ['systemd', 'cgroupfs'],
    default: 'systemd',
  },
  cgroupsPerQOS: { default: true },
  failSwapOn: { help: 'Refuses to start on a machine with swap.', default: true },
  'memorySwap.swapBehavior': {
    help: 'Whether pods may swap.',
    choices: ['NoSwap', 'LimitedSwap'],
    default: 'NoSwap',
  },
  memoryThrottlingFactor: {
    grammar: { wanted: 'above 0 and at most 1', fits: (text) => Number(text) > 0 && Number(text) <= 1 },
  },
  oomScoreAdj: oomScore,
  maxOpenFiles: { range: [0, Number.MAX_SAFE_INTEGER], default: 1_000_000 },
};

const eviction: FactTable = {
  evictionHard: { help: 'Pods are evicted at once when less than this is left.', ...signals },
  'evictionHard.*': { grammar: threshold },
  evictionSoft: {
    help: 'Pods are evicted when less than this is left for a grace period.',
    names: evictionSignals,
  },
  'evictionSoft.*': { grammar: threshold },
  evictionSoftGracePeriod: { help: 'How long each soft threshold may be passed.', ...signals },
  'evictionSoftGracePeriod.*': { grammar: timeFromZero },
  evictionMinimumReclaim: {
    help: 'How much an eviction frees beyond its threshold.',
    names: evictionSignals,
  },
  'evictionMinimumReclaim.*': { grammar: reclaim },
  evictionMaxPodGracePeriod: { help: 'The most time that a softly evicted pod has to stop.', unit: 's' },
  evictionPressureTransitionPeriod: {
    help: 'How long pressure must be gone before the node says so.',
    default: '5m',
  },
  mergeDefaultEvictionSettings: {
    help: 'Keeps the default thresholds of the signals that you do not set.',
    default: false,
  },
  shutdownGracePeriod: {
    help: 'How long a shutdown waits for pods to stop.',
    default: '0s',
    grammar: gracePeriod,
  },
  shutdownGracePeriodCriticalPods: {
    help: 'The last part of that time, kept for critical pods.',
    default: '0s',
    grammar: gracePeriod,
  },
  'crashLoopBackOff.maxContainerRestartPeriod': {
    grammar: timeWhere('from 1s to 5m', (time) => time >= 1 && time < 300.001),
  },
};

const imagesAndLogs: FactTable = {
  imageGCHighThresholdPercent: {
    help: 'Unused images are deleted once the disk is this full.',
    ...percent,
    default: 85,
  },
  imageGCLowThresholdPercent: {
    help: 'Deleting images stops once the disk is only this full.',
    ...percent,
    default: 80,
  },
  imageMinimumGCAge: { help: 'An unused image is kept at least this long.', default: '2m' },
  imageMaximumGCAge: {
    help: 'An image unused for this long is deleted; 0s never does so.',
    default: '0s',
    grammar: timeFromZero,
  },
  serializeImagePulls: { help: 'Pulls one image at a time.', default: true },
  maxParallelImagePulls: { help: 'The most images that are pulled at once.', range: [1, mostInt32] },
  registryPullQPS: {
    help: 'The most pulls that start each second; 0 sets no limit.',
    ...fromZero,
    default: 5,
  },
  registryBurst: { help: 'How many pulls may start at once above that rate.', ...fromZero, default: 10 },
  'preloadedImagesVerificationAllowlist.*': { grammar: imagePattern },
  containerLogMaxSize: {
    help: 'A container’s log is rotated at this size.',
    default: '10Mi',
    grammar: amountWhere('a whole number of bytes, such as 10Mi or 50M', Number.isInteger),
  },
  containerLogMaxFiles: {
    help: 'The most log files kept for a container.',
    range: [2, mostInt32],
    default: 5,
  },
  containerLogMaxWorkers: { range: [1, mostInt32], default: 1 },
  containerLogMonitorInterval: { default: '10s', grammar: timeWhere('3s or more', (time) => time >= 3) },
  podLogsDir: { help: 'The folder of the pods’ logs.', default: '/var/log/pods', grammar: cleanPath },
  enableSystemLogHandler: { default: true },
  'tracing.endpoint': { grammar: tracingEndpoint },
  'tracing.samplingRatePerMillion': { range: [0, 1_000_000] },
};

const serving: FactTable = {
  port: { help: 'The port of the kubelet’s API.', range: [1, 65535], default: 10250 },
  readOnlyPort: {
    help: 'A port that anyone may read without signing in; 0 closes it.',
    range: [0, 65535],
    default: 0,
  },
  healthzPort: {
    help: 'The local port of the health check; 0 closes it.',
    range: [0, 65535],
    default: 10248,
  },
  'authentication.anonymous.enabled': {
    help: 'Takes requests from callers who have not signed in.',
    default: false,
  },
  'authorization.mode': { help: 'Webhook asks the API server what a caller may do.', default: 'Webhook' },
  rotateCertificates: { help: 'Renews the client certificate before it ends.', default: true },
  serverTLSBootstrap: { help: 'Asks the cluster’s CA for the serving certificate.', default: false },
  tlsMinVersion: {
    help: 'The oldest TLS that is served.',
    choices: tlsVersions,
    since: { VersionTLS13: 15 },
  },
  'tlsCipherSuites.*': { choices: cipherSuites },
  protectKernelDefaults: { help: 'Refuses to start where it would have to change a sysctl.', default: false },
  seccompDefault: { help: 'Gives every pod the runtime’s seccomp profile.', default: false },
  allowedUnsafeSysctls: { help: 'Further sysctls that pods may set.' },
  'allowedUnsafeSysctls.*': { grammar: podSysctl },
  'userNamespaces.idsPerPod': {
    range: [65536, 2 ** 32 - 1],
    grammar: { wanted: 'a multiple of 65536', fits: (text) => Number(text) % 65536 === 0 },
  },
};

const membership: FactTable = {
  ...typeFacts('kubelet.config.k8s.io/v1beta1', 'KubeletConfiguration'),
  clusterDNS: { help: 'The nameservers of pods. kubeadm takes the tenth address of the service range.' },
  clusterDomain: { help: 'The domain that pods search for services.' },
  resolvConf: { help: 'The file from which pods take the machine’s nameservers.' },
  hairpinMode: {
    help: 'How a pod reaches itself through its own service.',
    choices: ['promiscuous-bridge', 'hairpin-veth', 'none'],
    default: 'promiscuous-bridge',
  },
  nodeStatusUpdateFrequency: { help: 'How often the node’s status is worked out.', default: '10s' },
  runtimeRequestTimeout: { help: 'How long a call to the runtime may take.', default: '2m' },
  syncFrequency: { default: '1m', grammar: timeFromZero },
  nodeLeaseDurationSeconds: { range: [1, mostInt32], default: 40 },
  nodeStatusMaxImages: { range: [-1, mostInt32], default: 50 },
  kubeAPIQPS: { help: 'The most requests to the API server each second.', ...fromZero, default: 50 },
  kubeAPIBurst: { help: 'How many requests may go at once above that rate.', ...fromZero, default: 100 },
  eventRecordQPS: { help: 'The most events sent each second; 0 sets no limit.', ...fromZero, default: 50 },
  eventBurst: { ...fromZero, default: 100 },
  iptablesMasqueradeBit: { ...markBit, default: 14 },
  iptablesDropBit: { ...markBit, default: 15 },
  'registerWithTaints.*.key': { grammar: labelName },
  'registerWithTaints.*.value': { grammar: labelValue },
};

export const kubeletFacts: Configuration = {
  table: 'kubeletFields',
  reader: 'kubelet',
  ignoresUnknown: true,
  facts: { ...componentFacts, ...capacity, ...eviction, ...imagesAndLogs, ...serving, ...membership },
};
