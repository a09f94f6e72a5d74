import { type Address, familyOf, formatAddress, parseAddress } from '../../net/address';
import {
  type AddressRange,
  contains,
  formatCidr,
  hostRange,
  overlaps,
  parseCidr,
  sizeOf,
  type Subnet,
} from '../../net/subnet';
import { clusterSpecOf } from '../../project/cluster-spec';
import type { Project } from '../../project/project';
import { type Segment, segmentsOf } from '../../project/segments';
import { runsKubelet } from '../../spec/cluster-node';
import type { ClusterSpec } from '../../spec/cluster-spec';
import { blockPrefixOf, type EngineUse } from '../../spec/engine';
import { groupBy } from '../../spec/group-by';
import type { ServingRange } from '../../spec/node-spec';
import { addressesOn } from './network-lanes';

interface Range {
  readonly kind: 'hosts' | 'pods' | 'services' | 'docker' | 'pool';
  /** A host network's name, or else the kind. */
  readonly name: string;
  /** Those that share it, where it is one of several segments of its network. */
  readonly racks?: readonly string[];
  readonly subnet: Subnet | AddressRange;
  /** How many of `capacity` the model takes. Undefined where only the running cluster knows. */
  readonly used?: number;
  readonly capacity: number;
  /** What is counted: addresses, or the blocks that an engine hands to nodes. */
  readonly unit: string;
  /** The model does not state the range: it is inferred from an address, or is Docker's default. */
  readonly isAssumed?: boolean;
}

export interface MappedRange extends Range {
  readonly cidr: string;
  /** The positions in the map of the ranges that it overlaps. */
  readonly overlaps: readonly number[];
}

/** Every address range of the cluster: hosts, pods, services, pools and Docker's bridges. */
export function addressMap(project: Project): MappedRange[] {
  const spec = clusterSpecOf(project);
  const machines = project.nodes.filter(({ source }) => source !== 'example');
  const ranges = [
    ...[...groupBy(segmentsOf(project), ({ name }) => name)].flatMap(([name, segments]) =>
      hostRanges(spec, segments, addressesOn(project, name, machines)),
    ),
    ...spec.engines.flatMap((use) => podRanges(use, machines.filter(runsKubelet).length)),
    ...spec.ranges.flatMap((range) => fixedRange(spec, range) ?? []),
    ...spec.pools.map(({ value }): Range => ({
      kind: 'pool',
      name: 'pool',
      subnet: value,
      capacity: sizeOf(value),
      unit: 'addresses',
    })),
  ];
  return ranges.map((range) => ({
    ...range,
    cidr: rangeText(range.subnet),
    overlaps: ranges.flatMap((other, index) => (clash(range, other) ? index : [])),
  }));
}

/** Such as `10.20.0.0/24`, or `10.20.0.200–250`. */
function rangeText(range: Range['subnet']): string {
  if ('prefix' in range) return formatCidr(range);
  const [first, last] = [formatAddress(range.first), formatAddress(range.last)];
  const [start = [], end = []] = [first, last].map((text) => text.split(/(?<=[.:])/));
  const shared = end.findIndex((part, index) => part !== start[index]);
  return shared < 0 ? first : `${first}–${end.slice(start.length === end.length ? shared : 0).join('')}`;
}

/**
 * A pool belongs on a network of the hosts. Each node has a Docker bridge of its own, and Docker moves a
 * default one out of the way.
 */
function clash(a: Range, b: Range): boolean {
  if ([a.kind, b.kind].sort().join() === 'hosts,pool') return false;
  const bridges = [a, b].filter(({ kind }) => kind === 'docker');
  return a !== b && bridges.length < 2 && !bridges[0]?.isAssumed && overlaps(a.subnet, b.subnet);
}

function countedInAddresses(subnet: Subnet, taken: (Address | undefined)[]): Omit<Range, 'kind' | 'name'> {
  const inside = taken.filter((address) => contains(subnet, address));
  return { subnet, used: new Set(inside).size, capacity: sizeOf(hostRange(subnet)), unit: 'addresses' };
}

function hostRanges({ api }: ClusterSpec, segments: readonly Segment[], inUse: readonly Address[]): Range[] {
  return segments.map(({ name, subnet, gateway, isStated, racks }) => ({
    kind: 'hosts',
    name,
    racks: segments.length > 1 ? racks : undefined,
    isAssumed: !isStated,
    ...countedInAddresses(subnet, [...inUse, parseAddress(gateway), api.address?.value]),
  }));
}

function podRanges({ engine, ranges }: EngineUse, kubelets: number): Range[] {
  const subnets = ranges.flatMap(({ kind, text }) => (kind === 'pod range' && parseCidr(text)) || []);
  return subnets.map((subnet) => podRange(subnet, blockPrefixOf(engine, familyOf(subnet.first)), kubelets));
}

function podRange(subnet: Subnet, block: number | undefined, kubelets: number): Range {
  const range = { kind: 'pods', name: 'pods', subnet } as const;
  if (block === undefined) return { ...range, capacity: sizeOf(hostRange(subnet)), unit: 'addresses' };
  const capacity = Math.floor(2 ** (block - subnet.prefix));
  return { ...range, used: kubelets, capacity, unit: `blocks of /${block}` };
}

/** A range of which the model itself takes a few addresses. */
function fixedRange(
  { api, clusterDns }: ClusterSpec,
  { kind, value, isDefault }: ServingRange,
): Range | undefined {
  if (kind === 'bridge')
    return {
      kind: 'docker',
      name: 'docker',
      isAssumed: isDefault,
      ...countedInAddresses(value, [value.address]),
    };
  const taken = [api.serviceAddress, ...clusterDns].map((address) => address?.value);
  return kind === 'services' ? { kind, name: kind, ...countedInAddresses(value, taken) } : undefined;
}
