import type { Draft } from '../../../edit/draft';
import { addNetwork } from '../../../edit/networks/add-network';
import { paramReference } from '../../../edit/sources';
import { addressParam, ipv6Side } from '../../../project/network-names';
import { wholeCluster } from '../../../spec/setting';
import { setIpv6Address } from './addressing';
import { sharedInterfaces } from './host-interface';
import { editInterfaces, editWirings, type InterfaceEdit } from './interface-editor';
import { wiringsOf } from './wirings';

/** Makes a network dual-stack: each node gets an IPv6 address, on the interface that has its IPv4 one. */
export function addIpv6Side(draft: Draft, network: string, subnet: string): string {
  const side = ipv6Side(network);
  addNetwork(draft, { name: side, subnet });
  const edit: InterfaceEdit = (editor) => {
    for (const each of editor.all) {
      if (
        editor.raw(each, 'address') === paramReference(addressParam(network)) &&
        !editor.raw(each, 'address6')
      )
        setIpv6Address(editor, each, { reference: `_param:${addressParam(side)}` });
    }
  };
  if (sharedInterfaces(draft.project, wholeCluster).length > 0) editInterfaces(draft, wholeCluster, edit);
  // Each builds on the last, so that only those with interfaces of their own get further lines.
  for (const wiring of wiringsOf(draft.project)) editWirings(draft, draft.project, [wiring], edit);
  return `Add IPv6 to the ${network} network`;
}
