import type { NodeSpec } from '../../spec/node-spec';
import type { Connection, Effective, Socket } from '../../spec/programs';
import { asPort, byDefault, kubernetesSockets, socketOn, switchAt, textOr } from '../../spec/read-programs';
import { entryPaths, isOnAt, itemPaths, textAt } from '../../spec/sourced';
import { dig, type Path, type Value } from '../../yaml/value';
import { runsStaticPods } from './read-flags';
import { detectFormula } from './render/detect';

const key = (name: string): Path => name.split(':');
const apiSection = 'k8s_secure';

/** For an entry that is on unless it says otherwise. */
export function isNotOff(pillar: Value, entry: Path): boolean {
  return dig(pillar, ...entry, 'enabled') === undefined || isOnAt(pillar, [...entry, 'enabled']);
}

function balancedSections(pillar: Value): Path[] {
  if (!isOnAt(pillar, key('haproxy:proxy:enabled'))) return [];
  return entryPaths(pillar, key('haproxy:proxy:listen')).filter((section) => isNotOff(pillar, section));
}

function haproxySockets(pillar: Value): Socket[] {
  return balancedSections(pillar).flatMap((section) =>
    itemPaths(pillar, [...section, 'binds']).flatMap((bind) =>
      socketOn(textAt(pillar, [...bind, 'address']), textAt(pillar, [...bind, 'port']), {
        program: `HAProxy’s ${section.at(-1)}`,
        service: section.at(-1) === apiSection ? 'the API' : undefined,
        isBalancer: true,
      }),
    ),
  );
}

function etcdSockets(pillar: Value, { etcd }: NodeSpec): Socket[] {
  if (!etcd?.host || etcd.isProxy) return [];
  const { host } = etcd;
  const fixed = <T>(value: T): Effective<T> => byDefault(value, host.path);
  const clients = { program: 'etcd', service: 'etcd' } as const;
  const tls = switchAt(pillar, key('etcd:server:ssl:enabled'));
  return [
    ...(host.value === '127.0.0.1' ? [] : socketOn(host, fixed('4001'), { ...clients, tls })),
    ...socketOn(fixed('127.0.0.1'), fixed('4001'), { ...clients, tls: fixed(false) }),
    ...socketOn(host, fixed('2380'), { program: 'etcd' }),
  ];
}

/** Each with the key that turns it on, and the mapping that holds its `address` and `port`. */
const otherListeners = [
  ['SSH', 'openssh:server:enabled', 'openssh:server:bind', '22'],
  ['Calico’s BGP', 'kubernetes:pool:network:calico:enabled', undefined, '179'],
  [
    'Calico’s metrics',
    'kubernetes:pool:network:calico:prometheus:enabled',
    'kubernetes:pool:network:calico:prometheus',
    '9091',
  ],
] as const;

export function readSockets(pillar: Value, spec: NodeSpec): Socket[] {
  return [
    ...otherListeners.flatMap(([program, enabled, home, port]) => {
      if (!isOnAt(pillar, key(enabled))) return [];
      if (!home) return socketOn(undefined, byDefault(port, key(enabled)), { program });
      return socketOn(textAt(pillar, key(`${home}:address`)), textOr(pillar, key(`${home}:port`), port), {
        program,
      });
    }),
    ...etcdSockets(pillar, spec),
    ...kubernetesSockets(spec.flags),
    ...haproxySockets(pillar),
  ];
}

function toEach(pillar: Value, list: Path, about: Omit<Connection, 'host'>, usualPort = ''): Connection[] {
  return itemPaths(pillar, list).flatMap((server) => {
    const host = textAt(pillar, [...server, 'host']);
    return host ? { host, port: asPort(textOr(pillar, [...server, 'port'], usualPort)), ...about } : [];
  });
}

function etcdConnections(pillar: Value, { role, engines }: NodeSpec): Connection[] {
  const toMembers = (client: string, list: Path, fixed?: Partial<Connection>): Connection[] => {
    const tls = switchAt(pillar, [...list.slice(0, -1), 'ssl', 'enabled']);
    return toEach(pillar, list, { client, service: 'etcd', tls, ...fixed }, '4001');
  };
  const container = key('kubernetes:master:container');
  // The manifest of the static pod has neither TLS nor another port.
  const ofPod = { port: byDefault(4001, container), tls: { ...switchAt(pillar, container), value: false } };
  return [
    ...(role === 'control'
      ? toMembers(
          'the API server',
          key('kubernetes:master:etcd:members'),
          runsStaticPods(pillar) ? ofPod : {},
        )
      : []),
    ...engines.flatMap(({ engine, etcdMembersAt = [] }) =>
      etcdMembersAt.flatMap((list) => toMembers(engine.name, list)),
    ),
  ];
}

function apiConnections(pillar: Value, { role }: NodeSpec): Connection[] {
  const secure = (client: string, hostKey: string, portKey?: string): Connection[] => {
    const [host, port] = [textAt(pillar, key(hostKey)), portKey && textAt(pillar, key(portKey))];
    if (!host) return [];
    return [
      {
        client,
        service: 'the API',
        host,
        port: port ? asPort(port) : undefined,
        tls: byDefault(true, host.path),
      },
    ];
  };
  const dialsOwn = role === 'control' && detectFormula(pillar) === '2018.11';
  return [
    ...(dialsOwn ? secure('the kubelet', 'kubernetes:master:apiserver:address') : []),
    ...(isOnAt(pillar, key('kubernetes:pool:enabled'))
      ? secure(
          dialsOwn ? 'kube-proxy' : 'the kubelet',
          'kubernetes:pool:apiserver:host',
          'kubernetes:pool:apiserver:secure_port',
        )
      : []),
    ...balancedSections(pillar)
      .filter((section) => section.at(-1) === apiSection)
      .flatMap((section) =>
        toEach(pillar, [...section, 'servers'], { client: 'HAProxy', service: 'the API' }),
      ),
  ];
}

export function readConnections(pillar: Value, spec: NodeSpec): Connection[] {
  return [...apiConnections(pillar, spec), ...etcdConnections(pillar, spec)];
}
