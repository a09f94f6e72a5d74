import { type Address, familyOf, formatAddress, parseAddress } from '../../net/address';
import { formatRanges, freeAddresses } from '../../net/ranges';
import {
  addressAtOffset,
  contains,
  formatCidr,
  hostRange,
  netmaskOf,
  overlaps,
  sizeOf,
  type Subnet,
} from '../../net/subnet';
import { addressParam, baseNetwork, networkNameProblem, networkParam } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { segmentsOf } from '../../project/segments';
import { classMappingPath } from '../../project/storage/class-mapping';
import { declarationsPath } from '../../project/storage/declarations';
import { entriesOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { realNodes } from '../nodes/allocate';
import { addAddress } from '../nodes/node-params';
import { syncNodeFiles } from '../nodes/sync-node-files';
import { Refusal, refuseIf } from '../outcome';
import { clusterSample, masterFile, originOf, requireClusterFile, setAt } from '../sources';
import { requireRange } from './require-range';

export interface NetworkArgs {
  readonly name: string;
  /** Such as `10.30.0.0/24`. */
  readonly subnet: string;
}

/** An address's place in another subnet: itself where the two overlap, and else the same offset. */
export function samePlace(to: Subnet, from: Subnet, address: Address): Address {
  if (familyOf(from.first) === 4 && contains(from, address) && !overlaps(from, to))
    return addressAtOffset(to, Number(address - from.first));
  return overlaps(from, to) ? address : to.first + address - from.first;
}

/**
 * For each address, one in another subnet: its own place where that is in it, or else one as far from
 * either end, or else a free one.
 */
export function carryOver(
  addresses: readonly (Address | undefined)[],
  from: Subnet | undefined,
  to: Subnet,
  // The first address is left for a gateway for as long as there are others.
  firstFree = hostRange(to).first + 1n,
): Address[] {
  const range = hostRange(to);
  if (addresses.length > sizeOf(range)) {
    throw new Refusal(
      `${formatCidr(to)} has ${sizeOf(range)} addresses, and ${addresses.length} are needed. Type a larger subnet.`,
    );
  }
  const taken = new Set<Address>();
  const kept: (Address | undefined)[] = [];
  const places = [
    samePlace,
    (into: Subnet, old: Subnet, address: Address) => into.first + address - old.first,
    (into: Subnet, old: Subnet, address: Address) => into.last + address - old.last,
  ];
  for (const place of places) {
    addresses.forEach((address, index) => {
      const moved = from && address !== undefined && contains(from, address) ? place(to, from, address) : -1n;
      if (kept[index] !== undefined || !contains(range, moved) || taken.has(moved)) return;
      taken.add(moved);
      kept[index] = moved;
    });
  }
  const free = freeAddresses(range, taken, firstFree);
  return addresses.map((_, index) => kept[index] ?? free.next().value ?? range.first);
}

function stateSubnet(draft: Draft, project: Project, name: string, subnet: Subnet): void {
  const sample = clusterSample(project);
  const sibling = sample && originOf(project, sample, ['_param', 'control_network_netmask']);
  const isBeside =
    sibling && project.isEditable(sibling.file) && project.master?.mergeOrder.includes(sibling.file);
  const file = isBeside ? sibling.file : requireClusterFile(project);
  const path = (key: string): string[] => ['parameters', '_param', networkParam(name, key)];
  draft.edit(
    file,
    { set: path('subnet'), value: formatCidr(subnet), comment: `\nThe ${name} network` },
    { set: path('netmask'), value: netmaskOf(subnet), after: networkParam(name, 'subnet') },
  );
}

/** Sets a key beside the one that `like` leads to in the Salt master's pillar. */
function setBeside(
  draft: Draft,
  project: Project,
  like: string[],
  depth: number,
  keys: string[],
  value: string,
): void {
  const origin = project.master && originOf(project, project.master, like);
  if (!origin) return;
  const [sourcePath = [], pillarPath = []] = [origin.sourcePath, origin.pillarPath].map((path) => [
    ...path.slice(0, -depth),
    ...keys,
  ]);
  setAt(draft, project, { ...origin, sourcePath, pillarPath }, value, () => masterFile(project));
}

/** Adds a further network or the IPv6 side of one, and gives every node an address on it, those that register themselves too. */
export const addNetwork: Change<NetworkArgs> = (draft, args) => {
  const { project } = draft;
  const { name } = args;
  const base = baseNetwork(name);
  const networks = networksOf(project);
  refuseIf(
    networks.some((network) => network.name === name)
      ? `There is a ${name} network already.`
      : base === name
        ? networkNameProblem(name)
        : undefined,
  );
  const subnet = requireRange(project, `${name} network`, args.subnet, 1, base === name ? undefined : [6]);
  stateSubnet(draft, project, name, subnet);

  const nodes = realNodes(project);
  const like = base === name ? 'control' : base;
  const isSplit = segmentsOf(project).some((each) => each.name === like && !each.isDefault);
  const addresses = carryOver(
    nodes.map((node) => parseAddress(addressesOf(project, node)[like])),
    networks.find((network) => network.name === like)?.subnet,
    subnet,
    // The nodes of other segments have no place here. They keep clear of the addresses that switches take.
    isSplit && sizeOf(subnet) > nodes.length + 20 ? addressAtOffset(subnet, 11) : undefined,
  );
  if (isSplit && base === name)
    draft.note(`All racks share ${formatCidr(subnet)}. If routers part them, give each its own under Racks.`);
  const repeats = new Map<string, string[]>();
  nodes.forEach((node, index) => {
    const address = formatAddress(addresses[index] ?? 0n);
    const repeat = project.declarations.byHostname.get(node.hostname)?.repeat;
    if (!repeat) return addAddress(draft, project, node, name, address);
    const list = repeats.get(repeat.key) ?? [];
    list[repeat.index] = address;
    repeats.set(repeat.key, list);
  });
  const param = addressParam(name);
  for (const [key, list] of repeats) {
    const count = [...declarationsPath, key, 'repeat', 'count'];
    setBeside(draft, project, count, 1, ['ip_ranges', param], formatRanges(list));
    setBeside(draft, project, count, 1, ['params', param, 'value'], `<<${param}>>`);
  }
  for (const [rule, value] of entriesOf(dig(project.master?.parameters, ...classMappingPath))) {
    const path = ['node_param', 'single_address', 'value_template'];
    if (dig(value, ...path) === undefined) continue;
    setBeside(
      draft,
      project,
      [...classMappingPath, rule, ...path],
      2,
      [param, 'value_template'],
      `<<node_${name}_ip>>`,
    );
    draft.note(`A machine that registers itself must now report node_${name}_ip too.`);
  }
  syncNodeFiles(draft);
  project.target.followControlNodes(draft, { kind: 'update' });
  return `Add the ${name} network`;
};
