import { formatAddress, parseAddress } from '../../net/address';
import { runsKubelet } from '../../spec/cluster-node';
import { groupBy } from '../../spec/group-by';
import { isAtLeast } from '../../spec/kubernetes-version';
import type { NodeSpec } from '../../spec/node-spec';
import type { Certificate, ProgramSpec, SharedSetting, VrrpInstance } from '../../spec/programs';
import {
  byDefault,
  commonSharedSettings,
  dockerCgroupDriver,
  switchAt,
  textOr,
} from '../../spec/read-programs';
import { entryPaths, isOnAt, type Sourced, textAt } from '../../spec/sourced';
import { textsOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import { readFlags } from './read-flags';
import { isNotOff, readConnections, readSockets } from './read-sockets';
import { renderTarget } from './render/detect';

const key = (name: string): Path => name.split(':');

/** By the file that the formulas give each server. */
const certified = [
  ['/kubernetes-server.crt', 'the API'],
  ['/var/lib/etcd/etcd-server.crt', 'etcd'],
] as const;

function readCertificates(pillar: Value): Certificate[] {
  return entryPaths(pillar, key('salt:minion:cert')).flatMap((entry) => {
    const file = textAt(pillar, [...entry, 'cert_file'])?.value;
    const [, service] = certified.find(([ending]) => file?.endsWith(ending)) ?? [];
    const names = service && textAt(pillar, [...entry, 'alternative_names']);
    if (!service || !names) return [];
    const value = names.value.split(',').flatMap((name) => {
      const [, type = '', text = ''] = /^\s*(\w+)[^:]*:\s*(\S+)\s*$/.exec(name) ?? [];
      // An address that is given as a DNS name does not count.
      return (type === 'IP') === (parseAddress(text) !== undefined) ? text : [];
    });
    return { service, value, path: names.path };
  });
}

const instancePath = (name: string): Path => ['keepalived', 'cluster', 'instance', name];

function readVrrp(pillar: Value, { virtualAddresses }: NodeSpec): VrrpInstance[] {
  return [...groupBy(virtualAddresses, ({ path }) => String(path[3]))].flatMap(([name, held]) => {
    const at = (field: string): Path => [...instancePath(name), field];
    const routerId = textAt(pillar, at('virtual_router_id'));
    const source = parseAddress(textAt(pillar, at('unicast_src_ip'))?.value);
    const listed = dig(pillar, ...at('unicast_peer'));
    const value = textsOf(listed).flatMap((peer) => parseAddress(peer) ?? []);
    if (!routerId) return [];
    return {
      name,
      addresses: held.map((address) => address.value),
      routerId,
      device: held[0].device?.value,
      unicast:
        source === undefined || !listed ? undefined : { source, peers: { value, path: at('unicast_peer') } },
    };
  });
}

function vrrpSettings(pillar: Value, { name, addresses, routerId }: VrrpInstance): SharedSetting[] {
  const of = `of ${addresses.map(formatAddress).sort().join(', ')} (id ${routerId.value})`;
  const effect = 'the nodes ignore each other and both take the address';
  const password = textOr(pillar, [...instancePath(name), 'password'], '');
  return [
    // keepalived sends only the first eight characters.
    {
      ...password,
      value: password.value.slice(0, 8),
      name: `The VRRP password ${of}`,
      effect,
      isSecret: true,
    },
    {
      ...textOr(pillar, [...instancePath(name), 'auth_type'], 'AH'),
      name: `The VRRP auth_type ${of}`,
      effect,
    },
  ];
}

function readSharedSettings(pillar: Value, spec: NodeSpec): SharedSetting[] {
  const shared = (
    applies: boolean,
    path: Path,
    name: string,
    effect: string,
    isSecret = false,
  ): SharedSetting[] => {
    const text = applies ? textAt(pillar, path) : undefined;
    return text ? [{ name, effect, isSecret, ...text }] : [];
  };
  const addon = (name: string): Path => key(`kubernetes:common:addons:${name}`);
  const [isControl, isNode, isMember] = [
    spec.role === 'control',
    runsKubelet(spec),
    spec.etcd?.isProxy === false,
  ];
  // The formula goes by the version, whatever the add-ons' switches say.
  const hasCoreDns = isControl && isAtLeast(renderTarget(pillar).version, 11);
  // CoreDNS serves cluster.local beside its own domain.
  const needsDomain = hasCoreDns && dig(pillar, ...addon('dns:domain')) !== 'cluster.local';
  const dnsAddress = [
    'The address of the cluster’s DNS',
    'pods ask an address at which nothing answers',
  ] as const;
  const dnsDomain = ['The cluster’s DNS domain', 'pods do not find services by name'] as const;
  const byServer = 'a request passes or fails by the API server that gets it';
  const tls = switchAt(pillar, key('etcd:server:ssl:enabled'));
  return [
    ...commonSharedSettings(spec),
    ...spec.vrrp.flatMap((instance) => vrrpSettings(pillar, instance)),
    ...shared(isMember, key('etcd:server:token'), 'etcd’s token', 'the members form no cluster', true),
    ...(isMember
      ? [
          {
            ...tls,
            value: tls.value ? 'on' : 'off',
            name: 'etcd’s TLS',
            effect: 'the members form no cluster',
          },
        ]
      : []),
    ...shared(isControl, key('kubernetes:master:auth:mode'), 'The authorisation mode', byServer),
    ...shared(isControl, key('kubernetes:master:admin:password'), 'The admin’s password', byServer, true),
    ...entryPaths(pillar, key('kubernetes:master:token')).flatMap((path) =>
      shared(isControl, path, `The token ${path.at(-1)}`, byServer, true),
    ),
    ...shared(hasCoreDns, addon('coredns:server'), ...dnsAddress),
    ...shared(isNode, addon('dns:server'), ...dnsAddress),
    ...[
      ...shared(needsDomain, addon('coredns:domain'), ...dnsDomain),
      ...shared(isNode, addon('dns:domain'), ...dnsDomain),
    ].map((domain) => ({ ...domain, value: domain.value.replaceAll('_', '-') })),
  ];
}

function readCgroupDriver(pillar: Value, spec: NodeSpec): ProgramSpec['cgroupDriver'] {
  // The formula's config.toml has no other.
  if (spec.runtime === 'containerd')
    return byDefault('cgroupfs', key('kubernetes:common:containerd:enabled'));
  const options = key('docker:host:options:exec-opts');
  if (!isOnAt(pillar, key('docker:host:enabled'))) return undefined;
  return dockerCgroupDriver(pillar, options) ?? byDefault('cgroupfs', options);
}

function readSwap(pillar: Value): Sourced<string>[] {
  const [swap, mount] = [key('linux:storage:swap'), key('linux:storage:mount')];
  if (!isOnAt(pillar, key('linux:storage:enabled'))) return [];
  return [
    ...(isNotOff(pillar, swap) ? entryPaths(pillar, swap) : []),
    ...entryPaths(pillar, mount).filter((entry) => dig(pillar, ...entry, 'file_system') === 'swap'),
  ]
    .filter((entry) => isOnAt(pillar, [...entry, 'enabled']))
    .map((entry) => ({
      value: textOr(pillar, [...entry, 'device'], String(entry.at(-1))).value,
      path: [...entry, 'enabled'],
    }));
}

export const programReaders = {
  flags: readFlags,
  sockets: readSockets,
  connections: readConnections,
  certificates: readCertificates,
  vrrp: readVrrp,
  sharedSettings: readSharedSettings,
  cgroupDriver: readCgroupDriver,
  swap: readSwap,
};
