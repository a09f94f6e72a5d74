import { networksOf } from '../../cluster/addresses/networks';
import { addressesOf, type NodeAddresses } from '../../cluster/addresses/node-addresses';
import { parseCidr } from '../../cluster/addresses/subnet';
import type { Role } from '../../cluster/cluster-node';
import { completeNodes, type KubeletRole } from '../../cluster/nodes/allocate';
import { checkRequests, type NodeRequest } from '../../cluster/nodes/check-requests';
import { quoted } from '../../cluster/nodes/hostnames';
import { differences } from '../../cluster/nodes/update-nodes';
import type { Project } from '../../cluster/project';
import { domainOf } from '../../cluster/rename/change-domain';
import { readTable, type Table, type TableRow } from './read-table';

export interface ImportArgs {
  readonly text: string;
  /** For new nodes whose row names none. Compute by default. */
  readonly role?: KubeletRole;
}

export interface PlannedRow {
  readonly line: number;
  readonly hostname: string;
  readonly action: 'add' | 'change' | 'keep' | 'error';
  readonly role: Role;
  /** For a new node all its addresses, chosen ones included; otherwise those that change. */
  readonly addresses: NodeAddresses;
  readonly group?: string | null;
  /** What a node that changes has now. */
  readonly before?: { readonly addresses: NodeAddresses; readonly group?: string };
  readonly error?: string;
}

export interface ImportPlan {
  readonly rows: readonly PlannedRow[];
  readonly ignoredColumns: readonly string[];
}

export const roleWords: Readonly<Record<KubeletRole, RegExp>> = {
  control: /^(control(ler|[ _-]?plane)?|master|ctl)([ _-]node)?$/,
  compute: /^(compute|worker|minion|pool|cmp|node)([ _-]node)?$/,
};

/** Drops a prefix length that only repeats the network's. */
function plainAddress(project: Project, network: string, text: string): string {
  const subnet = networksOf(project).find(({ name }) => name === network)?.subnet;
  return subnet && parseCidr(text)?.prefix === subnet.prefix ? text.replace(/\/\d+$/, '') : text;
}

function readRow(
  project: Project,
  { columns }: Table,
  row: TableRow,
  defaultRole: Role,
  domain?: string,
): PlannedRow {
  const cell = (kind: string): string | undefined => {
    const index = columns.findIndex((column) => column?.kind === kind);
    return index < 0 ? undefined : (row.cells[index] ?? '').toLowerCase();
  };
  const name = cell('hostname') ?? '';
  const hostname = name.endsWith(`.${domain}`) ? name.slice(0, -`.${domain}`.length) : name;
  const found = project.findNode(hostname);
  const existing = found?.source === 'example' ? undefined : found;
  const addresses = Object.fromEntries(
    columns.flatMap((column, index) => {
      const text = row.cells[index];
      return column?.kind === 'address' && text
        ? [[column.network, plainAddress(project, column.network, text)]]
        : [];
    }),
  );
  const word = cell('role')?.replace(/\.$/, '');
  const named = (['control', 'compute'] as const).find((each) => roleWords[each].test(word ?? ''));
  const role = existing?.role ?? named ?? defaultRole;
  const group = cell('group')?.replace(/\s+/g, '-');
  const planned = { line: row.line, hostname, role, addresses, group: group === '' ? null : group };

  let error = row.problem;
  if (hostname === '') error ??= 'This row has no hostname.';
  if (word && !named) error ??= `${quoted(word)} is not a role. Write control or compute.`;
  if (named && named !== role)
    error ??= `${hostname} is not a ${named} node. To change a node’s role, remove it and add it again.`;
  if (error !== undefined) return { ...planned, action: 'error', error };
  if (!existing) return { ...planned, action: 'add' };
  const changes = differences(project, { node: existing.name, addresses, group: planned.group });
  const before = { addresses: addressesOf(project, existing), group: existing.group };
  return {
    ...planned,
    action: changes ? 'change' : 'keep',
    addresses: changes?.addresses ?? {},
    group: changes?.group,
    before,
  };
}

function markClashes(project: Project, rows: readonly PlannedRow[]): PlannedRow[] {
  const lines = new Map<string, number>();
  const errors = new Map<PlannedRow | undefined, string>();
  for (const row of rows.filter(({ action }) => action !== 'error')) {
    const earlier = lines.get(row.hostname);
    if (earlier === undefined) lines.set(row.hostname, row.line);
    else errors.set(row, `${row.hostname} is on line ${earlier} too.`);
  }
  // A row that is left out frees no address, so the rest are judged again without it.
  for (let known = -1; known < errors.size;) {
    known = errors.size;
    const live = rows.filter((row) => (row.action === 'add' || row.action === 'change') && !errors.has(row));
    const requests = live.map((row): NodeRequest => ({
      ...row,
      existing: row.before && project.findNode(row.hostname),
    }));
    for (const { index, message } of checkRequests(project, requests)) errors.set(live[index], message);
  }
  return rows.map((row) => (errors.has(row) ? { ...row, action: 'error', error: errors.get(row) } : row));
}

/** What importing a table would add and change, and what is wrong with each row that it could not take. */
export function planImport(project: Project, { text, role = 'compute' }: ImportArgs): ImportPlan {
  const table = readTable(
    text,
    networksOf(project).map(({ name }) => name),
  );
  const domain = domainOf(project);
  const rows = markClashes(
    project,
    table.rows.map((row) => readRow(project, table, row, role, domain)),
  );

  const completed = new Map<PlannedRow, PlannedRow>();
  const reserved = rows.flatMap((row) => Object.values(row.addresses));
  for (const each of ['control', 'compute'] as const) {
    const added = rows.filter((row) => row.action === 'add' && row.role === each);
    const nodes = added.length > 0 ? completeNodes(project, each, added, reserved) : [];
    added.forEach((row, index) => completed.set(row, { ...row, ...nodes[index] }));
    for (const node of nodes) reserved.push(...Object.values(node.addresses));
  }
  return { rows: rows.map((row) => completed.get(row) ?? row), ignoredColumns: table.ignoredColumns };
}
