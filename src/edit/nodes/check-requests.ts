import { familyOf, formatAddress, parseAddress, usualSpelling } from '../../net/address';
import { contains, formatCidr, hostRange } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { addressesOf, type NodeAddresses, usuallySpelt } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { networkIn, segmentName, segmentsOf } from '../../project/segments';
import { type ClusterNode, type Role, runsKubelet } from '../../spec/cluster-node';
import { entriesWhere, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { groupNameProblem, hostnameProblem, quoted } from '../names';
import { Refusal } from '../outcome';
import { apiAddressOf, samplePillar } from '../sources';
import { networksLeft } from './allocate';

/** What a node is to have. Whatever is left out stays, or for a new node is chosen. */
export interface NodeFields {
  readonly hostname?: string;
  readonly addresses?: NodeAddresses;
  /** Null takes the node out of its group. */
  readonly group?: string | null;
  /** Null takes the node out of its rack. */
  readonly rack?: string | null;
}

export interface NodeRequest extends NodeFields {
  readonly role: Role;
  /** The node to change. Without one, the request is for a new node. */
  readonly existing?: ClusterNode;
}

export interface RequestProblem {
  readonly index: number;
  readonly message: string;
}

const gatewayOwner = 'the gateway’s address';

function sharedAddresses(project: Project): [string, string][] {
  const params = dig((samplePillar(project, 'control') ?? project.master)?.parameters, '_param');
  const api = apiAddressOf(project);
  const virtual = [
    dig(params, 'kubernetes_control_address'),
    dig(params, 'cluster_vip_address'),
    api === undefined ? undefined : formatAddress(api),
  ];
  const gateways = entriesWhere(params, (name) => name.includes('_network_gateway')).map(
    ([, value]) => value,
  );
  const owned = (values: (Value | undefined)[], owner: string): [string, string][] =>
    values.flatMap((value) => textOf(value) ?? []).map((text) => [usualSpelling(text), owner]);
  return [...owned(virtual, 'the API’s virtual address'), ...owned(gateways, gatewayOwner)];
}

function addressProblem(
  project: Project,
  rack: string | undefined,
  network: string,
  text: string,
): string | undefined {
  if (networksOf(project, rack).some(({ gateway }) => gateway === text)) return `${text} is ${gatewayOwner}.`;
  const found = networkIn(project, rack, network);
  const families = found ? [familyOf(found.subnet.first)] : project.target.families;
  const address = parseAddress(text, families);
  if (address === undefined) {
    return families.includes(4)
      ? `${quoted(text)} is not an IPv4 address. Type four numbers from 0 to 255, such as 10.0.0.21.`
      : `${quoted(text)} is not an IPv6 address. Type one such as fd00:20::21.`;
  }
  if (!found)
    return network === 'control' ? undefined : `This cluster has no ${network} network for ${text}.`;
  const where = `the ${segmentName(network, rack)}, ${formatCidr(found.subnet)}`;
  if (!contains(found.subnet, address)) {
    const [other] =
      segmentsOf(project).find(({ name, subnet }) => name === network && contains(subnet, address))?.racks ??
      [];
    const hint = other === undefined ? '' : ` It belongs to rack ${other}.`;
    return found.isStated ? `${text} is outside ${where}.${hint}` : undefined;
  }
  if (contains(hostRange(found.subnet), address)) return undefined;
  return `${text} is the ${address === found.subnet.first ? 'network' : 'broadcast'} address of ${where}.`;
}

/** Judges the requests together, so that two nodes may swap addresses. Each gets its first problem. */
export function checkRequests(project: Project, requests: readonly NodeRequest[]): RequestProblem[] {
  const changing = new Map(requests.map((request) => [request.existing, request]));
  const hostnames = new Set<string>();
  const owners = new Map<string, ClusterNode | NodeRequest | string>(sharedAddresses(project));
  const asked = new Set(
    requests.flatMap(({ hostname, addresses }) => [hostname, ...Object.values(usuallySpelt(addresses))]),
  );
  for (const node of project.nodes) {
    if (node.source === 'example') continue;
    if (asked.has(node.hostname)) hostnames.add(node.hostname);
    const addresses = addressesOf(project, node);
    for (const network in addresses) {
      const address = addresses[network] ?? '';
      const isKept =
        asked.has(address) && usualSpelling(changing.get(node)?.addresses?.[network] ?? address) === address;
      if (isKept) owners.set(address, node);
    }
  }

  const problemWith = (request: NodeRequest): string | undefined => {
    const { existing, hostname, group } = request;
    if (hostname !== undefined && hostname !== existing?.hostname) {
      const problem = hostnames.has(hostname)
        ? `There is a node named ${hostname} already.`
        : hostnameProblem(hostname);
      if (problem) return problem;
      hostnames.add(hostname);
    }
    const rack = request.rack === undefined ? existing?.rack : (request.rack ?? undefined);
    if (request.rack && !project.racks.includes(request.rack))
      return `There is no rack named ${request.rack}.`;
    if (request.rack && !runsKubelet(request)) return 'Only control and compute nodes can be in a rack.';
    const left = existing && rack !== existing.rack ? networksLeft(project, existing, rack) : [];
    const current = existing ? addressesOf(project, existing) : {};
    const wanted = usuallySpelt(request.addresses);
    for (const [network, address] of Object.entries(wanted)) {
      const repeatsControl = network === 'deploy' && address === wanted.control;
      if ((address === current[network] && !left.includes(network)) || repeatsControl) continue;
      const owner = owners.get(address) ?? request;
      if (typeof owner === 'string') return `${address} is ${owner}.`;
      if (owner !== request && owner !== existing)
        return `${address} is taken by ${owner.hostname ?? 'another new node'}.`;
      const problem = addressProblem(project, rack, network, address);
      if (problem) return problem;
      owners.set(address, existing ?? request);
    }
    if (!group) return undefined;
    return request.role === 'compute' ? groupNameProblem(group) : 'Only compute nodes can be in a group.';
  };
  return requests.flatMap((request, index) => {
    const message = problemWith(request);
    return message === undefined ? [] : { index, message };
  });
}

export function refuseBadRequests(project: Project, requests: readonly NodeRequest[]): void {
  const [problem] = checkRequests(project, requests);
  if (!problem) return;
  const request = requests[problem.index];
  const name = request?.existing?.hostname ?? request?.hostname;
  const needsName = requests.length > 1 && name && !problem.message.includes(name);
  throw new Refusal(needsName ? `${name}: ${problem.message}` : problem.message);
}
