import { parseVersion } from '../../../spec/kubernetes-version';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { newestMinor } from '../../programs/tables';

/** The minor version whose programs read a pillar: the newest, where the pillar names none. */
export function minorOf(pillar: Value): number {
  return minorOfCluster(dig(pillar, 'kubeadm', 'cluster'));
}

/** The same, from the pillar's `kubeadm:cluster` alone. */
export function minorOfCluster(cluster: Value | undefined): number {
  const version = textOf(dig(cluster, 'kubernetesVersion'));
  return parseVersion(version ?? '')?.minor ?? newestMinor;
}
