import { parseRange } from '../../../grammar/hosts';
import { formatAddress } from '../../../net/address';
import { numberOf } from '../../../spec/numbers';
import { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { toJson } from '../../../yaml/json';
import { isMapping } from '../../../yaml/value';
import { kubeletFacts } from '../../programs/kubelet-facts';
import { fieldsOf } from '../../programs/schema';
import { DecodedSettings } from '../../programs/settings';
import { clusterFacts } from '../upstream/cluster-facts';
import { minorOfCluster } from '../upstream/minor-of';
import { yamlFile } from './node-file';
import { nodePaths } from './paths';
import { entriesIn, isGiven, type Reading } from './reading';
import { reprinted } from './reprint';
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

/** What kubeadm writes where the cluster's configuration is silent. */
function kubeadmDefaults(reading: Reading): Members {
  const services = reading.key('kubeadm:cluster:networking:serviceSubnet');
  const range = parseRange(services.text().split(',')[0] ?? '');
  const certificates = reading.key('kubeadm:cluster:certificatesDir');
  return {
    authentication: {
      anonymous: { enabled: false },
      webhook: { enabled: true },
      x509: { clientCAFile: certificates.withValue(certificates.text().replace(/\/*$/, '/ca.crt')) },
    },
    authorization: { mode: 'Webhook' },
    cgroupDriver: 'systemd',
    clusterDNS: range && [services.withValue(formatAddress(range.first + 10n))],
    clusterDomain: reading.key('kubeadm:cluster:networking:dnsDomain'),
    healthzBindAddress: '127.0.0.1',
    healthzPort: 10248,
    staticPodPath: '/etc/kubernetes/manifests',
  };
}

/** Go's YAML compares the numbers in names by their values. */
const sortingName = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, '0'));

/** kubeadm's files pass through JSON, which sorts names and prints `1.0` as `1`. */
function throughJson(tree: Tree): Tree {
  const members = membersOf(tree)?.sort(([a], [b]) => (sortingName(a) < sortingName(b) ? -1 : 1));
  if (members) return Object.fromEntries(members.map(([name, member]) => [name, throughJson(member)]));
  const number = tree instanceof PillarKey ? numberOf(tree.value) : undefined;
  if (tree instanceof PillarKey && Number.isSafeInteger(number)) return tree.withValue(number ?? 0);
  return listItemsOf(tree)?.map(throughJson) ?? tree;
}

function writtenConfig(reading: Reading, shared: Tree, patch: Tree | undefined): Tree {
  const cluster = reading.key('kubeadm:cluster').value;
  const minor = minorOfCluster(cluster);
  const schema = fieldsOf(kubeletFacts, minor);
  const base =
    reprinted(schema, overlay(shared, { rotateCertificates: true }), kubeadmDefaults(reading)) ?? {};
  const { gates } = new DecodedSettings(clusterFacts, cluster, minor);
  // Without this gate, the socket is a flag.
  const socket = gates.isOn('NodeLocalCRISocket')
    ? { containerRuntimeEndpoint: criSocket(reading) }
    : undefined;
  return throughJson([patch, socket].reduce<Tree>(overlay, base));
}

/** Where a node's kubelet differs from the cluster's. */
export function kubeletPatch(reading: Reading, cluster: Reading): Tree | undefined {
  return difference(clusterKubelet(cluster), withGiven({}, reading.key('kubeadm:kubelet')));
}

/** A node's patch only sets fields, so one that the cluster has would stay, whatever the pillar says. */
function refuseUnset(shared: PillarKey, own: PillarKey): void {
  for (const [name, each] of entriesIn(shared)) {
    if (!isGiven(own.at(name)))
      own.at(name).fail('is unset here, but the cluster’s value would still apply. Give it a value');
    else if (isMapping(each.value)) refuseUnset(each, own.at(name));
  }
}

export function renderKubeletFiles(reading: Reading, cluster: Reading): Preview[] {
  refuseUnset(cluster.key('kubeadm:kubelet'), reading.key('kubeadm:kubelet'));
  const patch = kubeletPatch(reading, cluster);
  return [
    yamlFile(nodePaths.kubelet, reading, writtenConfig(reading, clusterKubelet(cluster), patch)),
    ...(patch === undefined ? [] : [yamlFile(nodePaths.kubeletPatch, reading, patch)]),
  ];
}
