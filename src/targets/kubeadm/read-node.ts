import { parseCidrs } from '../../net/ranges';
import { nodeReader } from '../../spec/node-reader';
import type {
  Api,
  ListedServer,
  Listener,
  NodeSpec,
  ServingRange,
  VirtualAddress,
} from '../../spec/node-spec';
import { addressAt, entryPaths, itemPaths, type Sourced, sourced, textAt } from '../../spec/sourced';
import { dig, type Path, type Value } from '../../yaml/value';
import { hostReaders } from '../linux/read-host';
import { readAddOns } from './charts/bundled-add-ons';
import { readEngines, readPools } from './charts/chart-entries';
import { programReaders } from './read-programs';
import { holdsVirtualAddress, runsHaproxy } from './render/balancer';
import { usesLoopback } from './render/endpoint';
import { nodeDevice } from './render/netplan';
import { Reading } from './render/reading';
import { usesDocker } from './render/runtime';

const key = (name: string): Path => ['kubeadm', ...name.split(':')];

function readMembers(pillar: Value): Sourced<ListedServer[]> {
  const path = key('endpoint:members');
  const value = entryPaths(pillar, path)
    .filter((entry) => dig(pillar, ...entry) !== null)
    .map((entry) => ({
      name: sourced(String(entry.at(-1)), entry),
      host: textAt(pillar, entry),
      address: addressAt(pillar, entry),
    }));
  return { value, path };
}

function readVirtualAddresses(pillar: Value): VirtualAddress[] {
  const reading = new Reading(pillar);
  const address = addressAt(pillar, key('endpoint:address'));
  if (!address || !holdsVirtualAddress(reading)) return [];
  const device = nodeDevice(reading);
  const routerId = reading.key('kubeadm:endpoint:routerId').text();
  return [{ ...address, routerId, device: device && { value: device.name, path: device.namePath } }];
}

function readRanges(pillar: Value): ServingRange[] {
  const ranges = [
    ['pods', 'podSubnet'],
    ['services', 'serviceSubnet'],
  ] as const;
  return ranges.flatMap(([kind, name]) => {
    const path = key(`cluster:networking:${name}`);
    return parseCidrs(textAt(pillar, path)?.value).map((value) => ({ value, path, kind }));
  });
}

function readApi(pillar: Value): Api {
  const reading = new Reading(pillar);
  const isOnLoopback = usesLoopback(reading);
  const address = isOnLoopback ? undefined : addressAt(pillar, key('endpoint:address'));
  return {
    address,
    isOnLoopback,
    port: reading.key('kubeadm:endpoint:port').text(),
    dialled: reading.is('kubeadm:endpoint:balancer', 'keepalived') ? address : undefined,
    backEnds: runsHaproxy(reading) ? readMembers(pillar).value : [],
  };
}

export const readKubeadmNode = nodeReader({
  ...hostReaders,
  ...programReaders,
  role: (pillar) =>
    (['control', 'compute'] as const).find((role) => role === dig(pillar, ...key('node:role'))) ?? 'other',
  virtualAddresses: readVirtualAddresses,
  listeners: (pillar) =>
    ['node:address', 'node:address6'].flatMap((name): Listener[] => {
      const address = addressAt(pillar, key(name));
      return address ? [{ ...address, daemon: 'the kubelet' }] : [];
    }),
  etcd: (pillar, { role }): NodeSpec['etcd'] =>
    role === 'control' && dig(pillar, ...key('cluster:etcd:external')) === undefined
      ? { members: readMembers(pillar), host: textAt(pillar, key('node:address')), isProxy: false }
      : undefined,
  etcdEndpoints: () => [],
  masterAddress: () => undefined,
  deployedBy: () => 'kubeadm',
  engines: readEngines,
  ranges: readRanges,
  api: readApi,
  clusterDns: (pillar) =>
    itemPaths(pillar, key('kubelet:clusterDNS')).flatMap((path) => addressAt(pillar, path) ?? []),
  kubernetesVersion(pillar) {
    const version = textAt(pillar, key('cluster:kubernetesVersion'));
    return version && { ...version, value: version.value.replace(/^v/, '') };
  },
  runtime: (pillar) => (usesDocker(new Reading(pillar)) ? 'Docker' : 'containerd'),
  addons: readAddOns,
  pools: readPools,
});
