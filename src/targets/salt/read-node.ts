import { parseAddress } from '../../net/address';
import { parseCidr } from '../../net/subnet';
import type { Role } from '../../spec/cluster-node';
import type { EngineUse } from '../../spec/engine';
import { nodeReader } from '../../spec/node-reader';
import type {
  Api,
  Etcd,
  ListedServer,
  Listener,
  NodeSpec,
  ServingRange,
  VirtualAddress,
} from '../../spec/node-spec';
import { addressAt, cidrAt, entryPaths, isOnAt, itemPaths, sourced, textAt } from '../../spec/sourced';
import { entriesOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import { hostReaders } from '../linux/read-host';
import { enginesIn } from './engines-in-use';
import { programReaders } from './read-programs';
import { detectFormula, detectKubernetesVersion } from './render/detect';

/** The well-formed ranges that the engines hand out, each once. */
function engineRanges(uses: readonly EngineUse[]): ServingRange[] {
  const all = uses.flatMap(({ ranges }) => ranges);
  return all.flatMap(({ kind, text, path }, index) => {
    const value = parseCidr(text);
    const isFirst = all.findIndex((other) => other.kind === kind && other.text === text) === index;
    return value && isFirst ? { kind: kind === 'pod range' ? 'pods' : 'public', value, path } : [];
  });
}

const key = (name: string): Path => name.split(':');
const addonsKey = key('kubernetes:common:addons');

function isEnabled(pillar: Value, section: string): boolean {
  return isOnAt(pillar, key(`${section}:enabled`));
}

function readRole(pillar: Value): Role {
  if (isEnabled(pillar, 'kubernetes:master')) return 'control';
  if (isEnabled(pillar, 'kubernetes:pool')) return 'compute';
  const isMaster = isEnabled(pillar, 'salt:master') || dig(pillar, 'reclass', 'storage') !== undefined;
  return isMaster ? 'master' : 'other';
}

function readVirtualAddresses(pillar: Value): VirtualAddress[] {
  const cluster = ['keepalived', 'cluster'];
  const isOff = (path: Path): boolean =>
    dig(pillar, ...path, 'enabled') !== undefined && !isOnAt(pillar, [...path, 'enabled']);
  if (dig(pillar, ...cluster) === undefined || isOff(cluster)) return [];
  return entryPaths(pillar, [...cluster, 'instance']).flatMap((instance) => {
    if (isOff(instance)) return [];
    const device = textAt(pillar, [...instance, 'interface']);
    const routerId = textAt(pillar, [...instance, 'virtual_router_id'])?.value;
    return [[...instance, 'address'], ...itemPaths(pillar, [...instance, 'addresses'])].flatMap((path) => {
      // keepalived takes an address with its prefix length.
      const value = parseAddress(textAt(pillar, path)?.value.split('/')[0]);
      return value === undefined ? [] : { value, path, device, routerId };
    });
  });
}

const listeners = (
  [
    ['the kubelet', 'kubernetes:master', 'kubelet:address'],
    ['the kubelet', 'kubernetes:pool', 'kubelet:address'],
    ['etcd', 'etcd:server', 'bind:host'],
    ['the API server', 'kubernetes:master', 'apiserver:address'],
    ['the API server', 'kubernetes:master', 'apiserver:bind_address'],
    ['the network engine', 'kubernetes:pool', 'address'],
  ] as const
).map(([daemon, section, address]) => ({
  daemon,
  enabled: key(`${section}:enabled`),
  path: key(`${section}:${address}`),
}));

function readListeners(pillar: Value): Listener[] {
  const found: Listener[] = [];
  for (const { daemon, enabled, path } of listeners) {
    const address = isOnAt(pillar, enabled) ? addressAt(pillar, path) : undefined;
    if (address) found.push({ daemon, value: address.value, path });
  }
  return found;
}

function membersAt(pillar: Value, list: Path): ListedServer[] {
  return itemPaths(pillar, list).map((member) => ({
    name: textAt(pillar, [...member, 'name']),
    host: textAt(pillar, [...member, 'host']),
    address: addressAt(pillar, [...member, 'host']),
  }));
}

function readEtcd(pillar: Value): Etcd | undefined {
  if (!isOnAt(pillar, ['etcd', 'server', 'enabled'])) return undefined;
  const path = key('etcd:server:members');
  return {
    members: { value: membersAt(pillar, path), path },
    host: textAt(pillar, key('etcd:server:bind:host')),
    // The formula only asks whether the key is there.
    isProxy: dig(pillar, 'etcd', 'server', 'proxy') !== undefined,
  };
}

const defaultBridge = parseCidr('172.17.0.1/16');

function readRanges(pillar: Value, { engines }: NodeSpec): ServingRange[] {
  const ranges = engineRanges(engines);
  const services = cidrAt(pillar, key('kubernetes:master:service_addresses'));
  if (services) ranges.push({ ...services, kind: 'services' });
  const bip = key('docker:host:options:bip');
  const isDefault = dig(pillar, ...bip) === undefined;
  const bridge = isDefault ? sourced(defaultBridge, bip) : cidrAt(pillar, bip);
  if (bridge && isEnabled(pillar, 'docker:host')) ranges.push({ kind: 'bridge', isDefault, ...bridge });
  return ranges;
}

function readApi(pillar: Value): Api {
  return {
    address:
      addressAt(pillar, key('_param:cluster_vip_address')) ??
      addressAt(pillar, key('kubernetes:master:apiserver:vip_address')),
    port: textAt(pillar, key('kubernetes:pool:apiserver:secure_port'))?.value,
    dialled: addressAt(pillar, key('kubernetes:pool:apiserver:host')),
    serviceAddress: addressAt(pillar, key('kubernetes:master:apiserver:internal_address')),
    backEnds: membersAt(pillar, key('haproxy:proxy:listen:k8s_secure:servers')),
  };
}

const addonLabels = new Map(Object.entries({ dns: 'DNS', coredns: 'CoreDNS', externaldns: 'External DNS' }));

function readAddons(pillar: Value): string[] {
  return entriesOf(dig(pillar, ...addonsKey))
    .filter(([, addon]) => isOnAt(addon, ['enabled']))
    .map(
      ([name]) => addonLabels.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' '),
    );
}

/** The one reader of a Salt pillar's facts. */
export const readSaltNode: (pillar: Value) => NodeSpec = nodeReader({
  ...hostReaders,
  ...programReaders,
  // The formula makes no route that the model does not spell out.
  segmentRoutes: () => [],
  role: readRole,
  masterAddress: (pillar) => addressAt(pillar, ['_param', 'infra_config_deploy_address']),
  virtualAddresses: readVirtualAddresses,
  listeners: readListeners,
  etcd: readEtcd,
  etcdEndpoints: (pillar, { engines }) =>
    [
      key('kubernetes:master:etcd:members'),
      ...engines.flatMap(({ etcdMembersAt = [] }) => etcdMembersAt),
    ].flatMap((list) => membersAt(pillar, list)),
  engines: (pillar) => enginesIn(pillar),
  ranges: readRanges,
  api: readApi,
  clusterDns: (pillar) =>
    (isOnAt(pillar, [...addonsKey, 'coredns', 'enabled']) ? ['dns', 'coredns'] : ['dns']).flatMap(
      (addon) => addressAt(pillar, [...addonsKey, addon, 'server']) ?? [],
    ),
  kubernetesVersion: (pillar) =>
    sourced(detectKubernetesVersion(pillar), key('kubernetes:common:hyperkube:image')),
  deployedBy: (pillar) =>
    dig(pillar, 'kubernetes', 'common') === undefined ? undefined : `Formula ${detectFormula(pillar)}`,
  runtime: (pillar) => (isEnabled(pillar, 'kubernetes:common:containerd') ? 'containerd' : 'Docker'),
  addons: readAddons,
  pools: () => [],
});
