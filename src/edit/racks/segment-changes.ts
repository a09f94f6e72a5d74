import { familyOf, formatAddress, parseAddress } from '../../net/address';
import { isLinkLocal } from '../../net/special-ranges';
import { contains, formatCidr, hostRange, netmaskOf, overlaps, parseCidr } from '../../net/subnet';
import { networkParam } from '../../project/network-names';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { segmentName, segmentsOf } from '../../project/segments';
import type { Network } from '../../spec/cluster-spec';
import type { Change, Draft } from '../draft';
import { carryOver, samePlace } from '../networks/add-network';
import { listSegments, setNetworkParams } from '../networks/list-segments';
import { moveNetwork } from '../networks/move-network';
import { requireNetwork, requireRange } from '../networks/require-range';
import { addressAllocator, realNodes } from '../nodes/allocate';
import { scopeFile } from '../nodes/scope-file';
import { updateNodes } from '../nodes/update-nodes';

/** A subnet for a rack: one that the network has already, which the rack then shares, or a free one. */
export function requireSegment(
  project: Project,
  name: string,
  text: string,
): Pick<Network, 'subnet' | 'gateway'> {
  const own = requireNetwork(project, undefined, name);
  const asked = parseCidr(text);
  const shared = segmentsOf(project).find(
    (each) =>
      each.name === name && each.subnet.first === asked?.address && each.subnet.prefix === asked.prefix,
  );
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
  { subnet, gateway }: Pick<Network, 'subnet' | 'gateway'>,
): void {
  const isInherited = formatCidr(subnet) === formatCidr(own.subnet);
  const facts = {
    subnet: isInherited ? undefined : formatCidr(subnet),
    netmask: isInherited ? undefined : netmaskOf(subnet),
    gateway: gateway === own.gateway ? undefined : gateway,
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
  const segments = segmentsOf(project).filter((each) => each.name === name);
  const asked = parseCidr(text);
  const isAlone = segments.some(({ isDefault, racks }) => !isDefault && racks.join() === rack);
  const joins = segments.some(
    ({ subnet, racks }) => !racks.includes(rack) && asked && overlaps(subnet, asked),
  );
  if (isAlone && !joins) {
    moveNetwork(draft, { name, subnet: text, rack });
    return label;
  }

  const to = requireSegment(project, name, text);
  if (formatCidr(to.subnet) === formatCidr(from.subnet)) return label;
  stateOwnSubnet(draft, own);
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
