import { type Address, compareAddresses, formatAddress, parseAddress } from '../../net/address';
import { contains, formatCidr } from '../../net/subnet';
import { clusterSpecOf } from '../../project/cluster-spec';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { networkIn, segmentsOf } from '../../project/segments';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import type { Network } from '../../spec/cluster-spec';
import { groupBy } from '../../spec/group-by';
import { targetOf } from '../../targets/all-targets';

export interface Lane {
  readonly name: string;
  readonly cidr: string;
  readonly gateway?: string;
  /** How many subnets it has, of which `cidr` is the cluster's own. */
  readonly segments: number;
}

/** Where a node, or all the nodes of a group, meet a lane. */
export interface Tap {
  readonly lane: string;
  /** The lowest address, and the highest where there are several. */
  readonly first: string;
  readonly last?: string;
  /** The interface that holds the address. */
  readonly device?: string;
  /** An address lies outside the subnet that the lane has in its node's rack. */
  readonly isOff: boolean;
}

export interface LaneNode extends ClusterNode {
  readonly taps: readonly Tap[];
}

export interface LaneGroup {
  readonly id: string;
  readonly label: string;
  readonly role: Role;
  readonly count: number;
  /** The first and the last hostname. */
  readonly span: readonly [string, string];
  readonly taps: readonly Tap[];
  /** Every node of a small group, and none of one that is always folded. */
  readonly nodes: readonly LaneNode[];
}

export interface Vip {
  readonly address: string;
  readonly port?: string;
  readonly lane?: string;
}

export interface NetworkLanes {
  readonly lanes: readonly Lane[];
  readonly groups: readonly LaneGroup[];
  readonly vip?: Vip;
}

const mostUnfolded = 8;

/** The cluster as networks with nodes on them. Only nodes that may be drawn are resolved. */
export function networkLanes(project: Project): NetworkLanes {
  const { networks, api } = clusterSpecOf(project);
  const master = targetOf(project).presentation.master ?? 'Master';
  const roleLabels: Record<Role, string> = { master, control: 'Control', compute: 'Compute', other: 'Other' };
  const members = groupBy(
    project.nodes.filter(({ source, role }) => source !== 'example' || role !== 'other'),
    ({ role, source, group }) => [role, source === 'example', group].join(':'),
  );
  const groups = [...members].map(([id, nodes]): LaneGroup => {
    const [{ role, source, group, hostname }] = nodes;
    const label = group ? `${roleLabels[role]}: ${group}` : roleLabels[role];
    const shown = nodes.length > mostUnfolded && source !== 'example' ? [] : nodes;
    return {
      id,
      label: source === 'example' ? 'Self-registering' : label,
      role,
      count: nodes.length,
      span: [hostname, nodes.at(-1)?.hostname ?? hostname],
      taps: tapsOf(project, networks, nodes),
      nodes: shown.map((node) => ({ ...node, taps: tapsOf(project, networks, [node]) })),
    };
  });
  const segments = segmentsOf(project);
  const lanes = networks.map(({ name, subnet, gateway }) => ({
    name,
    cidr: formatCidr(subnet),
    gateway,
    segments: segments.filter((each) => each.name === name).length,
  }));
  const vip = api.address && {
    address: formatAddress(api.address.value),
    port: api.port,
    lane: segments.find(({ subnet }) => contains(subnet, api.address?.value))?.name,
  };
  return { lanes, groups, vip };
}

/** The addresses that these nodes have on a network. Repeating its control address does not put a node there. */
export function addressesOn(project: Project, network: string, nodes: readonly ClusterNode[]): Address[] {
  return nodes.flatMap((node) => {
    const addresses = addressesOf(project, node);
    const isOwn = network === 'control' || addresses[network] !== addresses.control;
    return (isOwn ? parseAddress(addresses[network]) : undefined) ?? [];
  });
}

function tapsOf(project: Project, networks: readonly Network[], nodes: readonly ClusterNode[]): Tap[] {
  const [sample] = nodes;
  const byRack = [...groupBy(nodes, ({ rack }) => rack)];
  return networks.flatMap(({ name, subnet }) => {
    const isAstray = ([rack, members]: (typeof byRack)[number]): boolean => {
      const segment = networkIn(project, rack, name)?.subnet ?? subnet;
      return addressesOn(project, name, members).some((address) => !contains(segment, address));
    };
    const addresses = addressesOn(project, name, nodes).sort(compareAddresses);
    const [first] = addresses;
    const last = addresses.at(-1);
    if (!sample || first === undefined || last === undefined) return [];
    const own = parseAddress(addressesOf(project, sample)[name]);
    return {
      lane: name,
      first: formatAddress(first),
      last: last === first ? undefined : formatAddress(last),
      device: project.specOf(sample).addresses.find(({ value }) => value === own)?.device,
      isOff: sample.source !== 'example' && byRack.some(isAstray),
    };
  });
}
