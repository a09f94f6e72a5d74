import { familyOf, formatAddress, parseAddress } from '../../net/address';
import { isLinkLocal } from '../../net/special-ranges';
import { contains, formatCidr, hostRange, netmaskOf, parseCidr } from '../../net/subnet';
import { networkParam, suffixOf } from '../../project/network-names';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { segmentName, segmentsOf } from '../../project/segments';
import type { Network } from '../../spec/cluster-spec';
import { textOf } from '../../yaml/plain';
import type { Change, Draft } from '../draft';
import { carryOver, samePlace } from '../networks/add-network';
import { listSegments, setNetworkParams } from '../networks/list-segments';
import { moveNetwork } from '../networks/move-network';
import { requireNetwork, requireRange } from '../networks/require-range';
import { addressAllocator, realNodes } from '../nodes/allocate';
import { scopeFile } from '../nodes/scope-file';
import { updateNodes } from '../nodes/update-nodes';
import { sourceOf, walk } from '../sources';

export type RackSegment = Pick<Network, 'subnet' | 'gateway' | 'vlan'>;

export function knownSegment(project: Project, name: string, text: string): RackSegment | undefined {
  const asked = parseCidr(text);
  return segmentsOf(project).find(
    (each) =>
      each.name === name && each.subnet.first === asked?.address && each.subnet.prefix === asked.prefix,
  );
}

/** A subnet for a rack: one that the network has already, which the rack then shares, or a free one. */
export function requireSegment(project: Project, name: string, text: string, rack?: string): RackSegment {
  const own = requireNetwork(project, rack, name);
  const shared = knownSegment(project, name, text);
  if (shared) return shared;
  const subnet = requireRange(project, `new ${name} segment`, text, 1, [familyOf(own.subnet.first)]);
  const usual = parseAddress(own.gateway);
  if (usual !== undefined && isLinkLocal(usual)) return { subnet, gateway: own.gateway };
  // A site puts its routers at the same place in each subnet.
  const [gateway = hostRange(subnet).first] = contains(own.subnet, usual)
    ? carryOver([usual], own.subnet, subnet)
    : [];
  return { subnet, gateway: formatAddress(gateway) };
}

/** Writes a segment in a rack's class, less what the rack would inherit. */
export function writeSegment(
  draft: Draft,
  file: string,
  own: Network,
  { subnet, gateway, vlan }: RackSegment,
): void {
  const isInherited = formatCidr(subnet) === formatCidr(own.subnet);
  const facts = {
    subnet: isInherited ? undefined : formatCidr(subnet),
    netmask: isInherited ? undefined : netmaskOf(subnet),
    gateway: gateway === own.gateway ? undefined : gateway,
    ...(vlan && !suffixOf(own.name) && { vlan: vlan === own.vlan ? undefined : Number(vlan) }),
  };
  for (const [fact, value] of Object.entries(facts)) {
    const path = ['parameters', '_param', networkParam(own.name, fact)];
    draft.edit(file, value === undefined ? { remove: path } : { set: path, value });
  }
}

/** A subnet that is only inferred from some node's address would follow that node into a rack. */
export function stateOwnSubnet(draft: Draft, { name, subnet, isStated }: Network): void {
  if (!isStated) setNetworkParams(draft, name, { [networkParam(name, 'subnet')]: formatCidr(subnet) });
}

interface SegmentArgs {
  readonly rack: string;
  readonly network: string;
  readonly subnet: string;
}

/** Gives a rack another subnet of a network. Its nodes keep their places in it, where those are free. */
export const setRackSubnet: Change<SegmentArgs> = (draft, { rack, network: name, subnet: text }) => {
  const { project } = draft;
  const file = scopeFile(draft, { kind: 'rack', rack });
  const label = `Move the ${segmentName(name, rack)} to ${text}`;
  const [own, from] = [requireNetwork(project, undefined, name), requireNetwork(project, rack, name)];
  const isAlone = segmentsOf(project).some(
    (each) => each.name === name && !each.isDefault && each.racks.join() === rack,
  );
  const joins = knownSegment(project, name, text);
  if (isAlone && !joins) {
    moveNetwork(draft, { name, subnet: text, rack });
    return label;
  }

  const to = requireSegment(project, name, text, rack);
  if (formatCidr(to.subnet) === formatCidr(from.subnet)) return label;
  stateOwnSubnet(draft, own);
  // Its routers go with it. A server that it names stays in the subnet that it shared.
  walk(sourceOf(project, file).parameters, ['parameters'], (value, path) => {
    const router = /:(gateway6?|peers:\d+)$/.test(path.join(':')) ? parseAddress(textOf(value)) : undefined;
    if (joins || !contains(from.subnet, router)) return;
    draft.edit(file, {
      set: path,
      value: carryOver([router], from.subnet, to.subnet).map(formatAddress).join(),
    });
  });
  writeSegment(draft, file, own, to);
  listSegments(draft);
  const members = realNodes(project).filter(
    (node) => node.rack === rack && name in addressesOf(project, node),
  );
  const next = addressAllocator(draft.project);
  const updates = members.map((node) => {
    const place = samePlace(to.subnet, from.subnet, parseAddress(addressesOf(project, node)[name]) ?? 0n);
    return { node: node.name, addresses: { [name]: next({ role: node.role, rack, network: name }, place) } };
  });
  updateNodes(draft, { updates });
  return label;
};
