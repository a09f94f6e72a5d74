import Papa from 'papaparse';
import { type KubeletRole, realNodes } from '../../edit/nodes/allocate';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { headerOf } from './columns';

/** A role's nodes as CSV. A cell that a spreadsheet would run as a formula gets a leading `'`. */
export function exportNodes(project: Project, { role }: { readonly role: KubeletRole }): string {
  const networks = networksOf(project).map(({ name }) => name);
  const data = realNodes(project, role).map((node) => {
    const addresses = addressesOf(project, node);
    return [node.hostname, role, ...networks.map((network) => addresses[network] ?? ''), node.group ?? ''];
  });
  const fields = ['hostname', 'role', ...networks.map(headerOf), 'group'];
  return `${Papa.unparse([fields, ...data], { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
