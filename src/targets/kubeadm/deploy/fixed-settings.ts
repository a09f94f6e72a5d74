import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { readEngines } from '../charts/chart-entries';
import { clusterConfiguration } from '../render/cluster-config';
import { isGiven, Reading, wordOf } from '../render/reading';
import { runtimeName } from '../render/runtime';
import { valueOfTree } from '../render/tree';

/** What cannot change on a running cluster. `diff` says so, and the playbook refuses it. */
export interface FixedSetting {
  readonly id: string;
  /** The subject of a sentence. */
  readonly label: string;
  /** Another value needs a new cluster, or that the node leaves and joins again. */
  readonly of: 'cluster' | 'node';
  /** Its place in `ClusterConfiguration`, and so in a running cluster's `kubeadm-config`, where it has one. */
  readonly field?: string;
  /** The value as text, with kubeadm's default where the model sets none. */
  readonly read: (reading: Reading) => string;
}

function clusterField(field: string, label: string, usual = ''): FixedSetting {
  const read = ({ pillar }: Reading): string =>
    textOf(dig(valueOfTree(clusterConfiguration(new Reading(pillar))), ...field.split('.'))) ?? usual;
  return { id: field, label, of: 'cluster', field, read };
}

const readerOf =
  (name: string) =>
  (reading: Reading): string =>
    textOf(reading.key(name).value) ?? '';

export const fixedSettings: readonly FixedSetting[] = [
  clusterField('networking.serviceSubnet', 'The service range', '10.96.0.0/12'),
  clusterField('networking.podSubnet', 'The pod range'),
  clusterField('networking.dnsDomain', 'The cluster’s domain', 'cluster.local'),
  clusterField('controlPlaneEndpoint', 'The API’s endpoint'),
  clusterField('certificatesDir', 'The certificates’ folder', '/etc/kubernetes/pki'),
  clusterField('etcd.local.dataDir', 'The folder of etcd’s data', '/var/lib/etcd'),
  {
    id: 'etcd',
    label: 'Where etcd runs',
    of: 'cluster',
    read: (reading) => (isGiven(reading.key('kubeadm:cluster:etcd:external')) ? 'external' : 'local'),
  },
  {
    id: 'engine',
    label: 'The network engine',
    of: 'cluster',
    read: ({ pillar }) => readEngines(pillar)[0]?.engine.name ?? '',
  },
  { id: 'name', label: 'A node’s hostname', of: 'node', read: readerOf('linux:system:name') },
  { id: 'address', label: 'A node’s address', of: 'node', read: readerOf('kubeadm:node:address') },
  { id: 'role', label: 'A node’s role', of: 'node', read: readerOf('kubeadm:node:role') },
  { id: 'runtime', label: 'A node’s container runtime', of: 'node', read: runtimeName },
  {
    id: 'dataFolder',
    label: 'The folder of a node’s containers',
    of: 'node',
    // The usual folder is the same as none.
    read: (reading) =>
      readerOf('kubeadm:runtime:dataFolder')(reading).replace(/^\/var\/lib\/(containerd|docker)$/, ''),
  },
];

const plainValue = /^[\w.,:/[\]-]*$/;

/** What a machine notes when it joins, and each later run compares. */
export function fixedValues(reading: Reading, of: FixedSetting['of']): Record<string, string> {
  const values = fixedSettings
    .filter((setting) => setting.of === of)
    .map(({ id, field, read }): [string, string] => {
      // These are only compared, so it is enough that Ansible finds no braces in them.
      if (field === undefined) return [id, encodeURI(read(reading))];
      const key = reading.key(`kubeadm:cluster:${field.replaceAll('.', ':')}`);
      return [id, wordOf(key.withValue(read(reading)), plainValue)];
    });
  // A cluster that has no engine may get one.
  return Object.fromEntries(values.filter(([id, value]) => id !== 'engine' || value !== ''));
}

export const fixedLabels = Object.fromEntries(fixedSettings.map(({ id, label }) => [id, label]));
