import type { Draft } from '../../../edit/draft';
import { addNetwork, carryOver, samePlace } from '../../../edit/networks/add-network';
import { setNetworkParams } from '../../../edit/networks/list-segments';
import { removeNetwork } from '../../../edit/networks/remove-network';
import { requireNetwork } from '../../../edit/networks/require-range';
import { realNodes } from '../../../edit/nodes/allocate';
import { scopeFile } from '../../../edit/nodes/scope-file';
import { updateNodes } from '../../../edit/nodes/update-nodes';
import { setRackSubnet, writeSegment } from '../../../edit/racks/segment-changes';
import { ownSources, paramReference, walk } from '../../../edit/sources';
import { formatAddress, parseAddress } from '../../../net/address';
import { formatCidr, hostRange, type Subnet, subnetAround } from '../../../net/subnet';
import { addressParam, ipv6Side, networkParam } from '../../../project/network-names';
import { addressesOf } from '../../../project/node-addresses';
import { type Segment, segmentsOf } from '../../../project/segments';
import { wholeCluster } from '../../../spec/setting';
import { setIpv6Address } from './addressing';
import { sharedInterfaces } from './host-interface';
import { editInterfaces, editWirings, type InterfaceEdit } from './interface-editor';
import { wiringsOf } from './wirings';

/** Gives a segment's racks an IPv6 subnet, in which the router and the nodes end as they do in IPv4. */
function mirrorSegment(draft: Draft, segment: Segment, subnet: Subnet): void {
  const { project } = draft;
  const side = ipv6Side(segment.name);
  const own = requireNetwork(project, undefined, side);
  const nodes = realNodes(project).filter(({ rack }) => rack !== undefined && segment.racks.includes(rack));
  const router = segment.gateway ?? formatAddress(hostRange(segment.subnet).first);
  const inIpv4 = [router, ...nodes.map((node) => addressesOf(project, node)[segment.name])];
  const [gateway, ...addresses] = carryOver(
    inIpv4.map((text) => parseAddress(text)),
    segment.subnet,
    subnet,
  ).map(formatAddress);
  for (const rack of segment.racks) setRackSubnet(draft, { rack, network: side, subnet: formatCidr(subnet) });
  for (const rack of segment.racks)
    writeSegment(draft, scopeFile(draft, { kind: 'rack', rack }), own, { subnet, gateway });
  updateNodes(draft, {
    updates: nodes.map(({ name }, index) => ({ node: name, addresses: { [side]: addresses[index] ?? '' } })),
  });
}

/** Each rack that has a subnet of its own in IPv4 gets one in IPv6, counting up from the cluster's. */
function followSegments(draft: Draft, network: string, { first, last, prefix }: Subnet): void {
  const segments = segmentsOf(draft.project).filter(({ name, isDefault }) => name === network && !isDefault);
  for (const [index, segment] of segments.entries())
    mirrorSegment(draft, segment, subnetAround(first + BigInt(index + 1) * (last - first + 1n), prefix));
  if (segments.length > 0)
    draft.note('The racks got the next IPv6 subnets after the cluster’s own. Change them under Racks.');
}

/** Makes a network dual-stack: each node gets an IPv6 address, on the interface that has its IPv4 one. */
export function addIpv6Side(draft: Draft, network: string, text: string): string {
  const side = ipv6Side(network);
  addNetwork(draft, { name: side, subnet: text });
  const { subnet } = requireNetwork(draft.project, undefined, side);
  const base = requireNetwork(draft.project, undefined, network);
  const router = parseAddress(base.gateway);
  const gatewayParam = networkParam(side, 'gateway');
  if (router !== undefined) {
    const gateway = formatAddress(samePlace(subnet, base.subnet, router));
    setNetworkParams(draft, side, { [gatewayParam]: gateway });
    draft.note(`The router is taken to be ${gateway}. Change that if it is not.`);
  }

  const edit: InterfaceEdit = (editor) => {
    for (const each of editor.all) {
      const refers = (key: string, param: string): boolean => editor.raw(each, key) === paramReference(param);
      if (!refers('address', addressParam(network)) || editor.raw(each, 'address6')) continue;
      setIpv6Address(editor, each, { reference: `_param:${addressParam(side)}` });
      if (router !== undefined && refers('gateway', networkParam(network, 'gateway')))
        editor.set(each, { gateway6: paramReference(gatewayParam) });
    }
  };
  if (sharedInterfaces(draft.project, wholeCluster).length > 0) editInterfaces(draft, wholeCluster, edit);
  // Each builds on the last, so that only those with interfaces of their own get further lines.
  for (const wiring of wiringsOf(draft.project)) editWirings(draft, draft.project, [wiring], edit);
  followSegments(draft, network, subnet);
  return `Add IPv6 to the ${network} network`;
}

/** Removes a network. An IPv6 side first leaves the interfaces that it shares with its IPv4 one. */
export function removeWithLines(draft: Draft, name: string): string {
  const own = [addressParam(name), networkParam(name, 'netmask'), networkParam(name, 'gateway')];
  for (const { file, parameters } of ownSources(draft.project)) {
    walk(parameters, ['parameters'], (value, path) => {
      const isSecond = /:interface:[^:]+:(address|netmask|gateway)6$/.test(path.join(':'));
      if (isSecond && own.some((param) => value === paramReference(param)))
        draft.edit(file, { remove: path });
    });
  }
  return removeNetwork(draft, { name });
}
