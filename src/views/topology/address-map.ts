import { type Address, parseAddress } from '../../net/address';
import { contains, formatCidr, hostRange, overlaps, parseCidr, sizeOf, type Subnet } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import type { Project } from '../../project/project';
import { podRangeOf } from '../../spec/engine';
import { enginesIn } from '../../targets/salt/engines-in-use';
import { textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, type Value } from '../../yaml/value';
import { addressesOn, vipOf } from './network-lanes';

interface Range {
  readonly kind: 'hosts' | 'pods' | 'services' | 'docker';
  /** A host network's name, or else the kind. */
  readonly name: string;
  readonly subnet: Subnet;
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

/** Every address range of the cluster: hosts, pods, services and Docker's bridges. */
export function addressMap(project: Project): MappedRange[] {
  const pillarOf = (node?: { name: string }): Value | undefined =>
    node && project.resolve(node.name).parameters;
  const control = pillarOf(project.sampleNode('control'));
  const compute = pillarOf(project.sampleNode('compute'));
  const groups = project.groups.map((group) => pillarOf(project.sampleNode({ kind: 'group', group })));
  const ranges = [
    ...hostRanges(project),
    ...podRanges(project, control ?? compute),
    ...serviceRanges(control),
    ...dockerRanges([control, compute, ...groups]),
  ];
  return ranges.map((range) => ({
    ...range,
    cidr: formatCidr(range.subnet),
    overlaps: ranges.flatMap((other, index) => (clash(range, other) ? index : [])),
  }));
}

/** Each node has a Docker bridge of its own, and Docker moves a default one out of the way. */
function clash(a: Range, b: Range): boolean {
  const bridges = [a, b].filter(({ kind }) => kind === 'docker');
  return a !== b && bridges.length < 2 && !bridges[0]?.isAssumed && overlaps(a.subnet, b.subnet);
}

function countedInAddresses(subnet: Subnet, taken: (Address | undefined)[]): Omit<Range, 'kind' | 'name'> {
  const inside = taken.filter((address) => contains(subnet, address));
  return { subnet, used: new Set(inside).size, capacity: sizeOf(hostRange(subnet)), unit: 'addresses' };
}

function hostRanges(project: Project): Range[] {
  const machines = project.nodes.filter(({ source }) => source !== 'example');
  const vip = parseAddress(vipOf(project)?.address);
  return networksOf(project).map(({ name, subnet, gateway, isStated }) => ({
    kind: 'hosts',
    name,
    isAssumed: !isStated,
    ...countedInAddresses(subnet, [...addressesOn(project, name, machines), parseAddress(gateway), vip]),
  }));
}

function podRanges(project: Project, pillar: Value | undefined): Range[] {
  const kubelets = project.nodes.filter(
    ({ role, source }) => source !== 'example' && (role === 'control' || role === 'compute'),
  );
  return enginesIn(pillar).flatMap((inUse): Range[] => {
    const subnet = parseCidr(podRangeOf(inUse));
    if (!subnet) return [];
    const block = inUse.engine.blockPrefix;
    const range = { kind: 'pods', name: 'pods', subnet } as const;
    if (block === undefined) return [{ ...range, capacity: sizeOf(hostRange(subnet)), unit: 'addresses' }];
    const capacity = Math.floor(2 ** (block - subnet.prefix));
    return [{ ...range, used: kubelets.length, capacity, unit: `blocks of /${block}` }];
  });
}

function serviceRanges(pillar: Value | undefined): Range[] {
  const text = (...path: string[]): string | undefined => textOf(dig(pillar, 'kubernetes', ...path));
  const subnet = parseCidr(text('master', 'service_addresses'));
  if (!subnet) return [];
  const fixed = [text('master', 'apiserver', 'internal_address'), text('common', 'addons', 'dns', 'server')];
  return [
    {
      kind: 'services',
      name: 'services',
      ...countedInAddresses(
        subnet,
        fixed.map((each) => parseAddress(each)),
      ),
    },
  ];
}

const defaultBip = '172.17.0.1/16';

function dockerRanges(pillars: (Value | undefined)[]): Range[] {
  const hosts = pillars
    .map((pillar) => dig(pillar, 'docker', 'host'))
    .filter((host) => isTruthy(dig(host, 'enabled')));
  return [...new Set(hosts.map((host) => textOf(dig(host, 'options', 'bip'))))].flatMap((bip): Range[] => {
    const subnet = parseCidr(bip ?? defaultBip);
    if (!subnet) return [];
    return [
      { kind: 'docker', name: 'docker', isAssumed: !bip, ...countedInAddresses(subnet, [subnet.address]) },
    ];
  });
}
