import type { PillarKey } from '../../../spec/pillar-key';
import { textOf } from '../../../yaml/plain';
import { asText, isGiven, type Reading } from './reading';

/** The node's addresses in the cluster: one, or in a dual-stack cluster one of each family. */
export function nodeAddresses(reading: Reading): PillarKey[] {
  const second = reading.key('kubeadm:node:address6');
  return [reading.key('kubeadm:node:address'), ...(isGiven(second) ? [second] : [])].map(asText);
}

export function hasIpv6(reading: Reading): boolean {
  return ['address', 'address6'].some((name) =>
    textOf(reading.key(`kubeadm:node:${name}`).value)?.includes(':'),
  );
}
