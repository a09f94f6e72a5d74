import type { PillarKey } from '../../../spec/pillar-key';
import { apiServerPort } from './paths';
import { asText, entriesIn, isGiven, type Reading } from './reading';

/** Every node runs an HAProxy of its own, so the control nodes need share no network. */
export function usesLoopback(reading: Reading): boolean {
  return reading.is('kubeadm:endpoint:balancer', 'loopback');
}

/** Where the nodes reach the API. */
export function endpointHost(reading: Reading): PillarKey {
  return usesLoopback(reading)
    ? reading.key('kubeadm:endpoint:balancer').withValue('127.0.0.1')
    : asText(reading.key('kubeadm:endpoint:address'));
}

/** The name for admins, which only counts where the nodes' own address is of no use to them. */
export function adminHost(reading: Reading): PillarKey | undefined {
  const key = reading.key('kubeadm:endpoint:adminHost');
  return usesLoopback(reading) && isGiven(key) ? asText(key) : undefined;
}

/** Where a computer outside the cluster reaches the API. Each API server's certificate has its node's address. */
export function adminEndpoint(reading: Reading): { host: PillarKey; port: PillarKey } {
  const port = reading.key('kubeadm:endpoint:port');
  if (!usesLoopback(reading)) return { host: endpointHost(reading), port };
  const [[, first] = []] = entriesIn(reading.key('kubeadm:endpoint:members'));
  return { host: adminHost(reading) ?? first ?? endpointHost(reading), port: port.withValue(apiServerPort) };
}
