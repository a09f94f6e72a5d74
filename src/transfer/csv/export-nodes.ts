import Papa from 'papaparse';
import { type KubeletRole, realNodes } from '../../edit/nodes/allocate';
import { traitsOf } from '../../edit/traits/node-traits';
import type { EditableProject } from '../../edit/target';
import { parseAddress } from '../../net/address';
import { contains } from '../../net/subnet';
import { suffixOf } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import { onceEach } from '../../project/once-each';
import type { Project } from '../../project/project';
import { networkIn } from '../../project/segments';
import type { ClusterNode } from '../../spec/cluster-node';
import type { Network } from '../../spec/cluster-spec';
import { columnNetwork } from './cells';
import { headerOf } from './columns';

type Column = readonly [title: string, cellOf: (node: ClusterNode) => string | undefined];

/** With racks it has its prefix, from which an import tells the segments. */
function addressColumn(project: Project, network: Network): Column {
  const cellOf = (node: ClusterNode): string | undefined => {
    const address = addressesOf(project, node)[network.name];
    const subnet = project.racks.length > 0 ? networkIn(project, node.rack, network.name)?.subnet : undefined;
    return subnet && contains(subnet, parseAddress(address)) ? `${address}/${subnet.prefix}` : address;
  };
  return [headerOf(columnNetwork(network)), cellOf];
}

function gatewayColumn(project: Project, network: Network): Column {
  return [
    headerOf(columnNetwork(network), 'gateway'),
    ({ rack }) => networkIn(project, rack, network.name)?.gateway,
  ];
}

/** A role's nodes as CSV. A cell that a spreadsheet would run as a formula gets a leading `'`. */
export function exportNodes(project: EditableProject, { role }: { readonly role: KubeletRole }): string {
  const networks = networksOf(project);
  const addresses = (suffix: string): Column[] =>
    networks
      .filter(({ name }) => suffixOf(name) === suffix)
      .map((network) => addressColumn(project, network));
  const traits = onceEach((node: ClusterNode) => traitsOf(project, node));
  // Scripts may read the columns up to `group` by their position.
  const columns: Column[] = [
    ['hostname', ({ hostname }) => hostname],
    ['role', () => role],
    ...addresses(''),
    ['group', ({ group }) => group],
    ['rack', ({ rack }) => rack],
    ...addresses('6'),
    ...networks.map((network) => gatewayColumn(project, network)),
    ['mac', (node) => traits(node).mac],
    ['labels', (node) => traits(node).labels.join(',')],
    ['taints', (node) => traits(node).taints.join(',')],
  ];
  const data = realNodes(project, role).map((node) => columns.map(([, cellOf]) => cellOf(node) ?? ''));
  return `${Papa.unparse([columns.map(([title]) => title), ...data], { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
