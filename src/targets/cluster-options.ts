import { engines } from '../engines/all-engines';
import { prefixFor } from '../net/subnet';
import { podAddressesNeeded } from '../spec/engine';
import { targetChoices } from './target-choices';

export const controlCounts = [1, 3, 5, 7] as const;
export const mostComputeNodes = 10_000;
export const layoutNames = ['two-nic', 'single-nic', 'bond-vlan'] as const;

export const familyNames = ['ipv4', 'dual', 'ipv6'] as const;

export type Layout = (typeof layoutNames)[number];

/** Each is a range such as `10.20.0.0/24`. A single NIC has no deploy network, and ignores that one. */
export interface Ranges {
  readonly controlNetwork: string;
  readonly deployNetwork: string;
  readonly podRange: string;
  readonly serviceRange: string;
}

/** The same in IPv6. `ipFamilies` says which of the two sets count. */
type Ipv6Ranges = { readonly [Name in keyof Ranges as `${Name}6`]: string };

export type RangeOption = keyof Ranges | keyof Ipv6Ranges;

export interface Cabling {
  readonly firstNic: string;
  readonly secondNic: string;
  readonly deployVlan: number;
  readonly controlVlan: number;
}

export interface ClusterOptions extends Ranges, Ipv6Ranges, Cabling {
  readonly ipFamilies: (typeof familyNames)[number];
  /** The deploy network of a dual-stack cluster has no IPv6. */
  readonly deploysByIpv4?: boolean;
  readonly target: string;
  /** Empty where the target fixes it. */
  readonly kubernetesVersion: string;
  /** The account through which the nodes are deployed, where no master does that. */
  readonly sshUser: string;
  readonly name: string;
  readonly domain: string;
  readonly control: number;
  readonly compute: number;
  readonly engine: string;
  readonly layout: Layout;
}

/** The options that are left out follow from these. */
const defaultOptions = {
  name: 'demo',
  control: 3,
  compute: 2,
  engine: engines[0].id,
  layout: 'two-nic',
  ipFamilies: 'ipv4',
} as const satisfies Partial<ClusterOptions>;

/** Where each host lies in a network, counted from the network's own address. */
export const offsets = { gateway: 1, saltMaster: 5, vip: 10, control: 11, compute: 21 } as const;

/** The options that give a range in each of the cluster's families. The first is that of the nodes' names. */
export function rangeOptions(
  { ipFamilies, deploysByIpv4 }: Pick<ClusterOptions, 'ipFamilies' | 'deploysByIpv4'>,
  name: keyof Ranges,
): [RangeOption, ...RangeOption[]] {
  if (ipFamilies === 'dual' && !(deploysByIpv4 && name === 'deployNetwork')) return [name, `${name}6`];
  return [ipFamilies === 'ipv6' ? `${name}6` : name];
}

/** A range in each of the cluster's families, joined as Kubernetes takes them. */
export function rangesIn(options: ClusterOptions, name: keyof Ranges): string {
  return rangeOptions(options, name)
    .map((option) => options[option])
    .join(',');
}

/** The size of a network that holds the nodes, its broadcast address included. */
export function addressesNeeded(compute: number): number {
  return offsets.compute + compute + 1;
}

/** The default ranges hold half as many compute nodes again. */
const roomToGrow = 1.5;

export function completeOptions(given: Partial<ClusterOptions> = {}): ClusterOptions {
  const stated = Object.fromEntries(
    Object.entries<unknown>(given).filter(([, value]) => value !== undefined),
  );
  const options = { ...defaultOptions, ...(stated as Partial<ClusterOptions>) };
  const compute = roomToGrow * Math.max(0, Math.min(options.compute || 0, mostComputeNodes));
  const hostPrefix = Math.min(24, prefixFor(addressesNeeded(compute)));
  // Sized for the engine that needs most, so that the engine can be changed later.
  const pods = Math.max(...engines.map((engine) => podAddressesNeeded(options.control + compute, engine)));
  const podPrefix = Math.min(16, prefixFor(pods));
  const isBond = options.layout === 'bond-vlan';
  const able = engines.find(({ id }) => id === options.engine)?.targets;
  const target = targetChoices.find(({ id }) => (given.target ? id === given.target : able?.includes(id)));
  return {
    target: target?.id ?? '',
    kubernetesVersion: target?.versions[0]?.version ?? '',
    sshUser: 'ubuntu',
    domain: `${options.name.replaceAll('_', '-')}.local`,
    deployNetwork: `10.10.0.0/${hostPrefix}`,
    controlNetwork: `10.20.0.0/${hostPrefix}`,
    podRange: `10.128.0.0/${podPrefix}`,
    serviceRange: '10.254.0.0/16',
    deployNetwork6: 'fd00:10::/64',
    controlNetwork6: 'fd00:20::/64',
    // Each node gets a /64 of it, and Kubernetes counts no more than 65,536 of those.
    podRange6: 'fd00:128::/48',
    serviceRange6: 'fd00:254::/112',
    firstNic: isBond ? 'eno1' : 'ens3',
    secondNic: isBond ? 'eno2' : 'ens4',
    deployVlan: 10,
    controlVlan: 20,
    ...options,
  };
}

/** `cmp01`, or `cmp001` where there are hundreds, so that the names sort in order. */
export function numberedHostname(role: 'control' | 'compute', number: number, count: number): string {
  const digits = Math.max(2, String(count).length);
  return `${role === 'control' ? 'ctl' : 'cmp'}${String(number).padStart(digits, '0')}`;
}
