import type { Draft } from '../../../edit/draft';
import { addNetwork, samePlace } from '../../../edit/networks/add-network';
import { setNetworkParams } from '../../../edit/networks/list-segments';
import { requireNetwork, setRackSubnet } from '../../../edit/racks/segment-changes';
import { paramReference } from '../../../edit/sources';
import { formatAddress, parseAddress } from '../../../net/address';
import { formatCidr, type Subnet, subnetAround } from '../../../net/subnet';
import { addressParam, ipv6Side, networkParam } from '../../../project/network-names';
import { segmentsOf } from '../../../project/segments';
import { wholeCluster } from '../../../spec/setting';
import { setIpv6Address } from './addressing';
import { sharedInterfaces } from './host-interface';
import { editInterfaces, editWirings, type InterfaceEdit } from './interface-editor';
import { wiringsOf } from './wirings';

/** Each rack that has a subnet of its own in IPv4 gets one in IPv6, counting up from the cluster's. */
function followSegments(draft: Draft, network: string, { first, last, prefix }: Subnet): void {
  const segments = segmentsOf(draft.project).filter(({ name, isDefault }) => name === network && !isDefault);
  for (const [index, { racks }] of segments.entries()) {
    const subnet = formatCidr(subnetAround(first + BigInt(index + 1) * (last - first + 1n), prefix));
    for (const rack of racks) setRackSubnet(draft, { rack, network: ipv6Side(network), subnet });
  }
  if (segments.length > 0)
    draft.note('The racks got the subnets that follow it. Change them on the Racks screen.');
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
