import { domainOf } from '../../edit/clusters/change-domain';
import { quoted } from '../../edit/names';
import { completeNodes, type KubeletRole } from '../../edit/nodes/allocate';
import { checkRequests, type NodeRequest } from '../../edit/nodes/check-requests';
import { differences } from '../../edit/nodes/update-nodes';
import { formatCidr, parseCidr } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import { addressesOf, type NodeAddresses } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import { addressesInText, headerOf, namesNode, roleNamed, roles } from './columns';
import { roleInName } from './fill-down';
import { readTable, type TableSource } from './read-table';
import { error, question, type Table, type TableRow, type Unread } from './table';

export type ImportArgs = TableSource;

export interface PlannedRow extends Pick<TableRow, 'key' | 'line' | 'hostname'> {
  readonly action: 'add' | 'change' | 'keep' | Unread['action'];
  /** The start of its cells, by which to know a row that is no node. */
  readonly text: string;
  readonly role: Role;
  /** For a new node all its addresses; otherwise those that change. */
  readonly addresses: NodeAddresses;
  /** The networks on which the table gives a new node no address, so that it takes the next free one. */
  readonly chosen?: readonly string[];
  readonly group?: string | null;
  /** What a node that changes has now. */
  readonly before?: { readonly addresses: NodeAddresses; readonly group?: string };
  readonly reason?: string;
  readonly blank?: string;
}

export interface ImportPlan extends Omit<Table, 'rows'> {
  readonly rows: readonly PlannedRow[];
}

function realNode(project: Project, name: string): ClusterNode | undefined {
  const node = project.findNode(name);
  return node?.source === 'example' ? undefined : node;
}

function planRow(project: Project, row: TableRow, usualRole: KubeletRole, domain?: string): PlannedRow {
  const { key, line, hostname, values } = row;
  const existing = realNode(project, hostname);
  const named = roleNamed(values.role);
  const role = existing?.role ?? named ?? usualRole;
  const group = values.group === '' ? null : values.group?.replace(/\s+/g, '-');
  const addresses: Record<string, string> = {};
  const planned = { key, line, hostname, role, addresses, group, text: row.cells.join('  ').slice(0, 200) };
  const refuse = (unread: Unread): PlannedRow => ({ ...planned, ...unread });

  if (row.unread) return refuse(row.unread);
  if (row.domain && row.domain !== domain && existing?.name !== `${hostname}.${row.domain}`)
    return refuse(error(`${quoted(`${hostname}.${row.domain}`)} is not in the cluster’s domain, ${domain}.`));
  if (values.role && !named)
    return refuse(error(`${quoted(values.role)} is not a role. Write control or compute.`));
  if (named && named !== role)
    return refuse(
      error(`${hostname} is not a ${named} node. To change a node’s role, remove it and add it again.`),
    );
  const suggested = roleInName(hostname) ?? role;
  if (!existing && !named && suggested !== role)
    return refuse(
      question(`${quoted(hostname)} has no role, and is named like a ${suggested} node. Give its role.`),
    );
  for (const { name, subnet } of networksOf(project)) {
    const text = values[headerOf(name)];
    const stated = parseCidr(text);
    if (stated && stated.prefix !== subnet.prefix)
      return refuse(error(`${text} has another prefix than the ${name} network, ${formatCidr(subnet)}.`));
    if (text) addresses[name] = stated ? text.replace(/\/\d+$/, '') : text;
  }

  if (!existing) return { ...planned, action: 'add' };
  const changes = differences(project, { node: existing.name, addresses, group });
  return {
    ...planned,
    action: changes ? 'change' : 'keep',
    addresses: changes?.addresses ?? {},
    group: changes?.group,
    before: { addresses: addressesOf(project, existing), group: existing.group },
  };
}

function markClashes(project: Project, rows: readonly PlannedRow[]): PlannedRow[] {
  const lines = new Map<string, number>();
  const errors = new Map<PlannedRow | undefined, Unread>();
  for (const row of rows.filter(({ reason }) => reason === undefined)) {
    const earlier = lines.get(row.hostname);
    if (earlier === undefined) lines.set(row.hostname, row.line);
    else errors.set(row, error(`${quoted(row.hostname)} is on line ${earlier} too.`));
  }
  // A row that is left out frees no address, so the rest are judged again without it.
  for (let known = -1; known < errors.size;) {
    known = errors.size;
    const live = rows.filter((row) => (row.action === 'add' || row.action === 'change') && !errors.has(row));
    const requests = live.map((row): NodeRequest => ({
      ...row,
      existing: row.before && project.findNode(row.hostname),
    }));
    for (const { index, message } of checkRequests(project, requests))
      errors.set(live[index], error(message));
  }
  return rows.map((row) => ({ ...row, ...errors.get(row) }));
}

/** Gives new nodes the addresses that the table does not, keeping clear of all that its text mentions. */
function completeRows(project: Project, rows: readonly PlannedRow[], text: string): PlannedRow[] {
  const completed = new Map<PlannedRow, PlannedRow>();
  let reserved = addressesInText(text);
  for (const role of roles) {
    const added = rows.filter((row) => row.action === 'add' && row.role === role);
    const nodes = added.length > 0 ? completeNodes(project, role, added, reserved) : [];
    added.forEach((row, index) => {
      const chosen = Object.keys(nodes[index]?.addresses ?? {}).filter((network) => !row.addresses[network]);
      completed.set(row, { ...row, ...nodes[index], chosen });
    });
    reserved = reserved.concat(nodes.flatMap((node) => Object.values(node.addresses)));
  }
  return rows.map((row) => completed.get(row) ?? row);
}

/** What importing a table would do with each of its rows and columns. */
export function planImport(project: Project, args: ImportArgs): ImportPlan {
  const networks = networksOf(project).map(({ name }) => name);
  const table = readTable(args, networks, (hostname) => realNode(project, hostname));
  if (!table.columns.some(({ readAs }) => namesNode(readAs))) return { ...table, rows: [] };
  const domain = domainOf(project);
  const rows = markClashes(
    project,
    table.rows.map((row) => planRow(project, row, args.role ?? 'compute', domain)),
  );
  // A column in question may hold the addresses.
  const isSettled = table.columns.every(({ unread }) => unread?.action !== 'ask');
  return { ...table, rows: isSettled ? completeRows(project, rows, args.text) : rows };
}
