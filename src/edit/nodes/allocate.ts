import { type Address, formatAddress, parseAddress } from '../../net/address';
import { addressesIn, freeAddresses } from '../../net/ranges';
import { addressAtOffset, contains, formatCidr, hostRange, sizeOf } from '../../net/subnet';
import { baseNetwork, suffixOf } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { addressesOf, type NodeAddresses, usuallySpelt } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { networkIn, segmentName } from '../../project/segments';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { Refusal } from '../outcome';
import { apiAddressOf, samplePillar } from '../sources';
import type { NodeFields } from './check-requests';
import { renumber, trailingNumber } from './node-prefixes';

export type KubeletRole = Extract<Role, 'control' | 'compute'>;

export interface NewNode {
  readonly hostname: string;
  readonly addresses: NodeAddresses;
  readonly group?: string;
  readonly rack?: string;
}

export function realNodes(project: Project, role?: Role): ClusterNode[] {
  return project.nodes.filter((node) => node.source !== 'example' && (role ?? node.role) === node.role);
}

/** The node that a new one is modelled on: the role's last, or for the first compute node a control node. */
export function templateNode(project: Project, role: KubeletRole): ClusterNode {
  const lastOf = (nodes: ClusterNode[]): ClusterNode | undefined =>
    nodes.findLast((node) => project.declarations.byHostname.has(node.hostname)) ?? nodes.at(-1);
  const node = lastOf(realNodes(project, role)) ?? lastOf(realNodes(project, 'control'));
  if (!node) throw new Refusal('This model has no control node, so there is no node to model a new one on.');
  return node;
}

/** Every address that a node or the API has, or that a parameter or a pool holds. */
export function takenAddresses(project: Project): Set<Address> {
  const params = [project.master, samplePillar(project, 'control')].flatMap((node) =>
    entriesOf(dig(node?.parameters, '_param')).map(([, value]) => textOf(value)),
  );
  const onNodes = realNodes(project).flatMap((node) => Object.values(addressesOf(project, node)));
  const gateways = [undefined, ...project.racks].flatMap((rack) =>
    networksOf(project, rack).map(({ gateway }) => gateway),
  );
  const taken = new Set(
    [...new Set([...params, ...gateways, ...onNodes])].flatMap((text) => parseAddress(text) ?? []),
  );
  const control = project.sampleNode('control');
  const pools = control ? project.specOf(control).pools.map(({ value }) => value) : [];
  // A larger one is a slip, which has its own finding.
  for (const address of addressesIn(pools.filter((pool) => sizeOf(pool) <= 2 ** 16))) taken.add(address);
  const api = apiAddressOf(project);
  return api === undefined ? taken : taken.add(api);
}

function* freeHostnames(
  project: Project,
  role: KubeletRole,
  taken: ReadonlySet<unknown>,
): Generator<string, never> {
  const nodes = realNodes(project, role);
  // A group's names, such as gpu01, would say of a new node what it is not.
  const like = nodes.findLast(({ group }) => group === undefined) ?? nodes.at(-1);
  const last = like?.hostname ?? (role === 'control' ? 'ctl00' : 'cmp00');
  for (let number = (trailingNumber(last) ?? 1) + 1; ; number++) {
    if (!taken.has(renumber(last, number))) yield renumber(last, number);
  }
}

/** Who an address is for. */
interface Place {
  readonly role: Role;
  readonly rack: string | undefined;
  readonly network: string;
}

/** Where each role starts in a segment that has no node yet, as in a new cluster. */
const emptyStart = { control: 10, compute: 20 };

/** Goes on from the role's highest address. The first compute node leaves room for more control nodes. */
function addressSource(project: Project, place: Place, taken: Set<Address>): (wanted?: Address) => Address {
  const { role, rack, network: name } = place;
  const network = networkIn(project, rack, name);
  if (!network)
    throw new Refusal(`The ${name} network's subnet is not known. Give the node its ${name} address.`);
  const range = hostRange(network.subnet);
  const highest = (of: Role): Address =>
    realNodes(project, of)
      .flatMap((node) => parseAddress(addressesOf(project, node)[name]) ?? [])
      .reduce((max, address) => (contains(range, address) && address > max ? address : max), 0n);
  const room = (count: number): number => (sizeOf(range) > 62 ? count : 0);
  const start =
    highest(role) ||
    (rack === undefined
      ? (highest('control') || range.first) + BigInt(room(7))
      : addressAtOffset(network.subnet, room(emptyStart[role === 'control' ? role : 'compute'])));
  const free = freeAddresses(range, taken, start + 1n);
  return (wanted) => {
    const address = contains(range, wanted) && !taken.has(wanted ?? 0n) ? wanted : free.next().value;
    if (address !== undefined) return address;
    throw new Refusal(
      `The ${segmentName(name, rack)}, ${formatCidr(network.subnet)}, has no free address left. Move it to a larger subnet.`,
    );
  };
}

/** Hands out each free address once: the wanted one, or else the next in the rack's segment. */
export function addressAllocator(
  project: Project,
  reserved: readonly string[] = [],
): (place: Place, wanted?: Address) => string {
  const taken = takenAddresses(project);
  for (const text of reserved) taken.add(parseAddress(text) ?? 0n);
  const sources = new Map<string, ReturnType<typeof addressSource>>();
  return (place, wanted) => {
    const key = `${place.role} ${place.rack ?? ''} ${place.network}`;
    const source = sources.get(key) ?? addressSource(project, place, taken);
    sources.set(key, source);
    const address = source(wanted);
    taken.add(address);
    return formatAddress(address);
  };
}

type Placed = Pick<NewNode, 'rack' | 'addresses'>;

/** On the IPv6 side of a network, the address that ends as a node's IPv4 one does, if that of `like` does so too. */
export function twinAddress(
  project: Project,
  network: string,
  node: Placed,
  like: Placed,
): Address | undefined {
  function twinOf({ rack, addresses }: Placed): Address | undefined {
    const [from, to] = [baseNetwork(network), network].map((name) => networkIn(project, rack, name)?.subnet);
    const address = parseAddress(addresses[baseNetwork(network)]);
    if (!from || !to || address === undefined || !contains(from, address)) return undefined;
    return addressAtOffset(to, Number(address - from.first));
  }
  const isUsual = suffixOf(network) !== '' && twinOf(like) === parseAddress(like.addresses[network]);
  return isUsual ? twinOf(node) : undefined;
}

/** The networks on which a node's address would lie outside the segment of a rack, or of none. */
export function networksLeft(project: Project, node: ClusterNode, rack: string | undefined): string[] {
  const current = addressesOf(project, node);
  return networksOf(project, rack).flatMap(({ name, subnet }) => {
    const isOwn = name in current && (name === 'control' || current[name] !== current.control);
    const isSameSegment = networkIn(project, node.rack, name)?.subnet.first === subnet.first;
    return isOwn && !isSameSegment && !contains(subnet, parseAddress(current[name])) ? name : [];
  });
}

/** Fills in the next free hostnames, and the next free addresses on the networks that the role is on. */
export function completeNodes(
  project: Project,
  role: KubeletRole,
  nodes: readonly NodeFields[],
  reserved: readonly string[] = nodes.flatMap((node) => Object.values(node.addresses ?? {})),
): NewNode[] {
  const template = templateNode(project, role);
  const like = { rack: template.rack, addresses: addressesOf(project, template) };
  const allocate = addressAllocator(project, reserved);
  const hostnames = freeHostnames(
    project,
    role,
    new Set([...project.nodes, ...nodes].map((node) => node.hostname)),
  );
  return nodes.map((node) => {
    const rack = node.rack ?? undefined;
    const next = (network: string, wanted?: Address): string => allocate({ role, rack, network }, wanted);
    const given = usuallySpelt(node.addresses);
    const control = given.control ?? next('control');
    const addresses: Record<string, string> = { control, ...given };
    for (const [network, address] of Object.entries(like.addresses)) {
      addresses[network] ??=
        address === like.addresses.control
          ? control
          : next(network, twinAddress(project, network, { rack, addresses }, like));
    }
    return {
      hostname: node.hostname ?? hostnames.next().value,
      addresses,
      group: node.group ?? undefined,
      rack,
    };
  });
}
