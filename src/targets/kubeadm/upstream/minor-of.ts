import { parseVersion } from '../../../spec/kubernetes-version';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { newestMinor } from '../../programs/tables';

/** The minor version whose programs read a pillar: the newest, where the pillar names none. */
export function minorOf(pillar: Value): number {
  const version = textOf(dig(pillar, 'kubeadm', 'cluster', 'kubernetesVersion'));
  return parseVersion(version ?? '')?.minor ?? newestMinor;
}
