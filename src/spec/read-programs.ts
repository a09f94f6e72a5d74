import { splitHostPort } from '../grammar/hosts';
import { bothFamilies, familyOf, formatAddress, parseAddress } from '../net/address';
import { formatCidr, parseCidr } from '../net/subnet';
import { dig, isList, type Path, type Value } from '../yaml/value';
import type { NodeSpec } from './node-spec';
import type { Effective, Program, ProgramSpec, SharedSetting, Socket } from './programs';
import { entryPaths, isOnAt, itemPaths, textAt } from './sourced';

export const byDefault = <T>(value: T, path: Path): Effective<T> => ({ value, path, isDefault: true });

export function textOr(pillar: Value, path: Path, usual: string): Effective {
  return textAt(pillar, path) ?? byDefault(usual, path);
}

export function switchAt(pillar: Value, path: Path): Effective<boolean> {
  return { value: isOnAt(pillar, path), path, isDefault: dig(pillar, ...path) === undefined };
}

export const asPort = (text: Effective): Effective<number> => ({ ...text, value: Number(text.value) });

/** A mapping of flags, over their defaults. Of a list, the last item counts. */
export function flagsAt(pillar: Value, at: Path, usual: Record<string, string> = {}): [string, Effective][] {
  return [
    ...Object.entries(usual).map(([name, value]): [string, Effective] => [
      name,
      byDefault(value, [...at, name]),
    ]),
    ...entryPaths(pillar, at).flatMap((path): [string, Effective][] => {
      const last = isList(dig(pillar, ...path)) ? itemPaths(pillar, path).at(-1) : path;
      const text = last && textAt(pillar, last);
      return text ? [[String(path.at(-1)), text]] : [];
    }),
  ];
}

/** None where the port is off or the host is no address, since nothing can be told of it then. */
export function socketOn(
  host: Effective | undefined,
  port: Effective | undefined,
  about: Omit<Socket, 'port' | 'address'>,
): Socket[] {
  if (!port || !(Number(port.value) > 0)) return [];
  const text = host?.value.replace(/^\[(.*)\]$/, '$1') ?? '';
  const value = parseAddress(text === '*' ? '0.0.0.0' : text);
  // Go takes the unspecified address of either family for both.
  const isEverywhere = text === '' || text === '::' || (text === '0.0.0.0' && !about.isBalancer);
  if (isEverywhere) return [{ ...about, port: asPort(port) }];
  return host && value !== undefined ? [{ ...about, port: asPort(port), address: { ...host, value } }] : [];
}

/** Splits `HOST:PORT`. The port is undefined where there is only a host. */
export function splitEndpoint(text: Effective): [host: Effective, port: Effective | undefined] {
  const { host, port } = splitHostPort(text.value);
  return [{ ...text, value: host }, port === undefined ? port : { ...text, value: port }];
}

const listening: readonly (readonly [Program, address: string, port: string, use?: string])[] = [
  ['the API server', 'bind-address', 'secure-port'],
  ['the API server', 'insecure-bind-address', 'insecure-port', 'plain port'],
  ['the controller manager', 'bind-address', 'secure-port'],
  ['the controller manager', 'address', 'port', 'plain port'],
  ['the scheduler', 'bind-address', 'secure-port'],
  ['the scheduler', 'address', 'port', 'plain port'],
  ['the kubelet', 'address', 'port'],
  ['the kubelet', 'address', 'read-only-port', 'read-only port'],
  ['the kubelet', 'address', 'cadvisor-port', 'cAdvisor'],
  ['the kubelet', 'healthz-bind-address', 'healthz-port', 'health check'],
  ['kube-proxy', 'healthz-bind-address', 'healthz-port', 'health check'],
  ['kube-proxy', 'metrics-bind-address', 'metrics-port', 'metrics'],
];

/** The ports that follow from the flags of Kubernetes' own programs. */
export function kubernetesSockets(all: ProgramSpec['flags']): Socket[] {
  return listening.flatMap(([program, addressFlag, portFlag, use]) => {
    const flags = all.get(program);
    const address = flags?.get(addressFlag);
    const [host, port = flags?.get(portFlag)] = address ? splitEndpoint(address) : [];
    const isApi = port && program === 'the API server';
    return socketOn(host, port, {
      program: use ? `${program}’s ${use}` : program,
      ...(isApi && { service: 'the API', tls: byDefault(!use, port.path) }),
    });
  });
}

const rangeFlags = [
  [
    'services',
    'service range',
    [
      ['the API server', 'service-cluster-ip-range'],
      ['the controller manager', 'service-cluster-ip-range'],
    ],
  ],
  [
    'pods',
    'pod range',
    [
      ['the controller manager', 'cluster-cidr'],
      ['kube-proxy', 'cluster-cidr'],
    ],
  ],
] as const;

/** The ranges, with the flags that repeat them, and the id of each virtual address. */
export function commonSharedSettings({ ranges, flags, vrrp, role }: NodeSpec): SharedSetting[] {
  const ofRanges = rangeFlags.flatMap(([kind, name, repeats]) => {
    const repeated = repeats.flatMap(([program, flag]) => {
      const { value: text = '', path = [] } = flags.get(program)?.get(flag) ?? {};
      return text.split(',').flatMap((each) => {
        const value = parseCidr(each);
        return value ? { value, path } : [];
      });
    });
    return bothFamilies.flatMap((family) => {
      const own = ranges.filter((range) => range.kind === kind && familyOf(range.value.first) === family);
      // Calico may have several pools.
      if (own.length > 1) return [];
      return [...own, ...repeated.filter(({ value }) => familyOf(value.first) === family)].map(
        ({ value, path }) => ({
          name: `The ${family === 6 ? 'IPv6 ' : ''}${name}`,
          effect: `the programs disagree on which addresses belong to ${kind}`,
          value: formatCidr(value),
          path,
        }),
      );
    });
  });
  // On other nodes, two groups may have taken one address by mistake, which has its own finding.
  const ids = (role === 'control' ? vrrp : []).flatMap(({ addresses, routerId }) =>
    addresses.map((address) => ({
      ...routerId,
      name: `The VRRP id of ${formatAddress(address)}`,
      effect: 'both nodes take that address',
    })),
  );
  return [...ofRanges, ...ids];
}

/** The driver that a list of Docker's `exec-opts` names. */
export function dockerCgroupDriver(pillar: Value, options: Path): Effective | undefined {
  const drivers = itemPaths(pillar, options).flatMap((path) => {
    const [, value] = /^\s*native\.cgroupdriver\s*=\s*(\S+)/i.exec(textAt(pillar, path)?.value ?? '') ?? [];
    return value ? { value, path } : [];
  });
  return drivers.at(-1);
}
