import { formatAddress } from '../../../net/address';
import { parseCidr } from '../../../net/subnet';
import { keyAt } from '../../../spec/describe-key';
import { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { toJson } from '../../../yaml/json';
import { textOf } from '../../../yaml/plain';
import { kubeadmPillarKeys } from '../keys/pillar-keys';
import { yamlFile } from './node-file';
import { nodePaths } from './paths';
import type { Reading } from './reading';
import { criSocket } from './runtime';
import {
  listItemsOf,
  type Members,
  membersOf,
  overlay,
  type Tree,
  unlessEmpty,
  valueOfTree,
  withGiven,
} from './tree';

const kind = { apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration' };

/** A node's own parameter is not known for the whole cluster, so a value that needs one is each node's. */
function withoutReferences(tree: Tree): Tree | undefined {
  const members = membersOf(tree);
  if (!members) return /\$[{[]/.test(toJson(valueOfTree(tree))) ? undefined : tree;
  return Object.fromEntries(members.map(([name, member]) => [name, withoutReferences(member)]));
}

export function clusterKubelet(cluster: Reading): Tree {
  // kubeadm would choose it by looking at the machine, which no preview can.
  const ours = { ...kind, resolvConf: '/run/systemd/resolve/resolv.conf' };
  return withoutReferences(withGiven(ours, cluster.key('kubeadm:kubelet'))) ?? ours;
}

/** The members of `own` that `shared` lacks or has otherwise. */
function difference(shared: Tree | undefined, own: Tree): Tree | undefined {
  const [below, above] = [membersOf(shared), membersOf(own)];
  if (below && above) {
    const known = new Map(below);
    return unlessEmpty(
      Object.fromEntries(above.map(([name, each]) => [name, difference(known.get(name), each)])),
    );
  }
  return shared !== undefined && toJson(valueOfTree(shared)) === toJson(valueOfTree(own)) ? undefined : own;
}

const zeroDurations = Object.fromEntries(
  `cpuManagerReconcilePeriod evictionPressureTransitionPeriod fileCheckFrequency httpCheckFrequency
  imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency nodeStatusUpdateFrequency runtimeRequestTimeout
  shutdownGracePeriod shutdownGracePeriodCriticalPods streamingConnectionIdleTimeout syncFrequency
  volumeStatsAggPeriod`
    .split(/\s+/)
    .map((name) => [name, '0s']),
);

/** What kubeadm writes where the cluster's configuration is silent. A zero stands for the kubelet's default. */
function kubeadmDefaults(reading: Reading): Members {
  const services = reading.key('kubeadm:cluster:networking:serviceSubnet');
  const range = parseCidr(textOf(services.value) ?? '10.96.0.0/12');
  const domain = reading.key('kubeadm:cluster:networking:dnsDomain');
  return {
    ...zeroDurations,
    authentication: {
      anonymous: { enabled: false },
      webhook: { cacheTTL: '0s', enabled: true },
      x509: { clientCAFile: '/etc/kubernetes/pki/ca.crt' },
    },
    authorization: { mode: 'Webhook', webhook: { cacheAuthorizedTTL: '0s', cacheUnauthorizedTTL: '0s' } },
    cgroupDriver: 'systemd',
    clusterDNS: range && [services.withValue(formatAddress(range.first + 10n))],
    clusterDomain: overlay('cluster.local', domain),
    crashLoopBackOff: {},
    healthzBindAddress: '127.0.0.1',
    healthzPort: 10248,
    logging: {
      flushFrequency: 0,
      options: { json: { infoBufferSize: '0' }, text: { infoBufferSize: '0' } },
      verbosity: 0,
    },
    memorySwap: {},
    staticPodPath: '/etc/kubernetes/manifests',
  };
}

/** Whole seconds as Go prints them: `90s` is `1m30s`. */
function goDuration(text: string): string {
  const [, hours = 0, minutes = 0, seconds = 0] = /^(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text) ?? [];
  const total = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
  if (total === 0) return /^0+[hms]?$/.test(text) ? '0s' : text;
  const [h, m] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return `${h ? `${h}h` : ''}${h || m ? `${m}m` : ''}${total % 60}s`;
}

/** kubeadm reads the cluster's configuration into its types, and prints it again. */
function reprinted(tree: Tree): Tree {
  const members = membersOf(tree);
  if (members) return Object.fromEntries(members.map(([name, member]) => [name, reprinted(member)]));
  const isDuration = tree instanceof PillarKey && keyAt(kubeadmPillarKeys, tree.path)?.type === 'duration';
  return isDuration && typeof tree.value === 'string' ? tree.withValue(goDuration(tree.value)) : tree;
}

function sorted(tree: Tree): Tree {
  const members = membersOf(tree)?.sort(([a], [b]) => (a < b ? -1 : 1));
  if (!members) return listItemsOf(tree)?.map(sorted) ?? tree;
  return Object.fromEntries(members.map(([name, member]) => [name, sorted(member)]));
}

/** Where a node's kubelet differs from the cluster's. */
export function kubeletPatch(reading: Reading, cluster: Reading): Tree | undefined {
  return difference(clusterKubelet(cluster), withGiven({}, reading.key('kubeadm:kubelet')));
}

export function renderKubeletFiles(reading: Reading, cluster: Reading): Preview[] {
  const patch = kubeletPatch(reading, cluster);
  const written = [
    reprinted(clusterKubelet(cluster)),
    { rotateCertificates: true },
    patch,
    { containerRuntimeEndpoint: criSocket(reading) },
  ];
  return [
    yamlFile(nodePaths.kubelet, reading, sorted(written.reduce<Tree>(overlay, kubeadmDefaults(reading)))),
    ...(patch === undefined ? [] : [yamlFile(nodePaths.kubeletPatch, reading, patch)]),
  ];
}
