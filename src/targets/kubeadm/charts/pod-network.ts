import type { Encapsulation, PodNetwork } from '../../../engines/kubeadm-part';
import type { KubeadmEngine } from '../../../engines/kubeadm-parts';
import { effectiveMtu, ethernetMtu } from '../../../spec/effective-mtu';
import { PillarKey } from '../../../spec/pillar-key';
import { readInterfaces } from '../../linux/read-interfaces';
import { usesBgp } from '../render/bgp';
import { endpointHost, usesLoopback } from '../render/endpoint';
import { nodeDevice } from '../render/netplan';
import { isGiven, type Reading } from '../render/reading';
import type { ClusterNodes } from './cluster-nodes';

/** The MTU of the device that holds the node's address. Its own key is where a missing one belongs. */
export function deviceMtu(reading: Reading): PillarKey {
  const own = nodeDevice(reading);
  const mtu = own && effectiveMtu(readInterfaces(reading.pillar), own);
  if (mtu && !mtu.isDefault) return new PillarKey(mtu.value, mtu.path, reading.errors);
  return new PillarKey(ethernetMtu, [...(own?.path ?? []), 'mtu'], reading.errors, true);
}

function podRangeKeys(reading: Reading): Pick<PodNetwork, 'range' | 'range6'> {
  const key = reading.key('kubeadm:cluster:networking:podSubnet');
  const texts = key.text().split(/\s*,\s*/);
  const [range, range6] = [false, true].map((isIpv6) => {
    const text = texts.find((each) => each.includes(':') === isIpv6);
    return text === undefined ? undefined : key.withValue(text);
  });
  return { range, range6 };
}

/** Those that can carry the pods' families, by id, each with the overhead that it has there. */
export function encapsulationsFor(part: KubeadmEngine, reading: Reading): Map<string, Encapsulation> {
  const { range, range6 } = podRangeKeys(reading);
  const isOverIpv6 = range6 && !(range && part.hasOneTunnel);
  return new Map(
    Object.entries(part.encapsulations).flatMap(([id, way]) => {
      const overhead = isOverIpv6 ? way.overhead6 : way.overhead;
      return overhead === undefined ? [] : [[id, { ...way, overhead }]];
    }),
  );
}

export function encapsulationOf(part: KubeadmEngine, reading: Reading): Encapsulation | undefined {
  const { value } = reading.key(`kubeadm:charts:${part.engine.id}:encapsulation`);
  return typeof value === 'string' ? encapsulationsFor(part, reading).get(value) : undefined;
}

/** The pods' MTU, from the engine's own key or else from the interface. */
export function podMtuOf(part: KubeadmEngine, reading: Reading): PillarKey {
  const { overhead = 0, hasFixedMtu } = encapsulationOf(part, reading) ?? {};
  const given = reading.key(`kubeadm:charts:${part.engine.id}:mtu`);
  if (isGiven(given) && !hasFixedMtu) {
    if (!Number.isInteger(Number(given.value))) given.expected('a whole number');
    return given.withValue(Number(given.value));
  }
  const link = deviceMtu(reading);
  return link.withValue(Number(link.value) - overhead);
}

export function podNetwork(part: KubeadmEngine, reading: Reading, nodes: ClusterNodes): PodNetwork {
  const encapsulation = reading.key(`kubeadm:charts:${part.engine.id}:encapsulation`);
  const way = encapsulationOf(part, reading);
  const ranges = podRangeKeys(reading);
  const able = [...encapsulationsFor(part, reading).keys()].join(', ');
  if (!way) encapsulation.fail(`must be one of ${able}${ranges.range6 ? ' where pods have IPv6' : ''}`);
  const podMtu = podMtuOf(part, reading);
  return {
    ...ranges,
    encapsulation,
    podMtu,
    linkMtu: podMtu.withValue(Number(podMtu.value) + (way?.overhead ?? 0)),
    proxyMode: reading.key('kubeadm:proxy:mode'),
    nodeAddress: reading.key('kubeadm:node:address'),
    localApi: usesLoopback(reading)
      ? { host: endpointHost(reading), port: reading.key('kubeadm:endpoint:port') }
      : undefined,
    peering: usesBgp(reading) ? reading.key('kubeadm:bgp:enabled') : undefined,
    nodeCount: nodes.count,
    nodes: nodes.all,
  };
}
