import { type Address, compareAddresses, formatAddress, parseAddress } from '../../net/address';
import { contains, formatCidr } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import type { Network } from '../../spec/cluster-spec';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';

export interface Lane {
  readonly name: string;
  readonly cidr: string;
  readonly gateway?: string;
}

/** Where a node, or all the nodes of a group, meet a lane. */
export interface Tap {
  readonly lane: string;
  /** The lowest address, and the highest where there are several. */
  readonly first: string;
  readonly last?: string;
  /** The interface that holds the address. */
  readonly device?: string;
  /** An address lies outside the lane's subnet. */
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

const roleLabels: Record<Role, string> = {
  master: 'Salt master',
  control: 'Control',
  compute: 'Compute',
  other: 'Other',
};

/** The cluster as networks with nodes on them. Only nodes that may be drawn are resolved. */
export function networkLanes(project: Project): NetworkLanes {
  const networks = networksOf(project);
  const members = new Map<string, ClusterNode[]>();
  for (const node of project.nodes) {
    if (node.source === 'example' && node.role === 'other') continue;
    const id = [node.role, node.source === 'example', node.group].join(':');
    const known = members.get(id);
    if (known) known.push(node);
    else members.set(id, [node]);
  }
  const groups = [...members].flatMap(([id, nodes]): LaneGroup[] => {
    const [first] = nodes;
    if (!first) return [];
    const role = roleLabels[first.role];
    const label =
      first.source === 'example' ? 'Self-registering' : first.group ? `${role}: ${first.group}` : role;
    const shown = nodes.length > mostUnfolded && first.source !== 'example' ? [] : nodes;
    return [
      {
        id,
        label,
        role: first.role,
        count: nodes.length,
        span: [first.hostname, (nodes.at(-1) ?? first).hostname],
        taps: tapsOf(project, networks, nodes),
        nodes: shown.map((node) => ({ ...node, taps: tapsOf(project, networks, [node]) })),
      },
    ];
  });
  const lanes = networks.map(({ name, subnet, gateway }) => ({ name, cidr: formatCidr(subnet), gateway }));
  return { lanes, groups, vip: vipOf(project) };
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
  return networks.flatMap(({ name, subnet }) => {
    const addresses = addressesOn(project, name, nodes).sort(compareAddresses);
    const [first] = addresses;
    const last = addresses.at(-1);
    if (!sample || first === undefined || last === undefined) return [];
    const own = addressesOf(project, sample)[name];
    return {
      lane: name,
      first: formatAddress(first),
      last: last === first ? undefined : formatAddress(last),
      device: own && deviceWith(project.resolve(sample.name).parameters, own),
      isOff: sample.source !== 'example' && !(contains(subnet, first) && contains(subnet, last)),
    };
  });
}

function deviceWith(pillar: Value, address: string): string | undefined {
  const found = entriesOf(dig(pillar, 'linux', 'network', 'interface')).find(
    ([, link]) => dig(link, 'address') === address,
  );
  return found && (textOf(dig(found[1], 'name')) ?? found[0]);
}

/** The address at which the kubelets reach the API. */
export function vipOf(project: Project): Vip | undefined {
  const control = project.sampleNode('control');
  const pillar = control && project.resolve(control.name).parameters;
  const text =
    textOf(dig(pillar, '_param', 'cluster_vip_address')) ??
    textOf(dig(pillar, 'kubernetes', 'master', 'apiserver', 'vip_address'));
  const address = parseAddress(text);
  if (address === undefined) return undefined;
  return {
    address: formatAddress(address),
    port: textOf(dig(pillar, 'kubernetes', 'pool', 'apiserver', 'secure_port')),
    lane: networksOf(project).find(({ subnet }) => contains(subnet, address))?.name,
  };
}
