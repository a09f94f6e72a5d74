import { domainOf } from '../../edit/clusters/change-domain';
import { Draft } from '../../edit/draft';
import { ensureField } from '../../edit/fields/field-value';
import { quoted } from '../../edit/names';
import { completeNodes, type KubeletRole } from '../../edit/nodes/allocate';
import { checkRequests, type NodeRequest } from '../../edit/nodes/check-requests';
import { changedTraits, type NodeTraits, traitProblem, unlistedMarks } from '../../edit/traits/node-traits';
import { withoutUnchanged, withRackAddresses } from '../../edit/nodes/update-nodes';
import { addRacks, type NewRack } from '../../edit/racks/rack-changes';
import type { EditableProject } from '../../edit/target';
import { contains, formatCidr } from '../../net/subnet';
import { networkParam } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { addressesOf, type NodeAddresses } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import { segmentName } from '../../project/segments';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import { roleKey, wholeCluster } from '../../spec/setting';
import { cellsOn, columnNetwork, traitsIn } from './cells';
import { addressesInText, namesNode, roleNamed, roles } from './columns';
import { roleInName } from './fill-down';
import { planRacks, type RackPlan } from './plan-racks';
import { readTable, type TableSource } from './read-table';
import { error, question, type Table, type TableRow, type Unread } from './table';

export interface ImportArgs extends TableSource {
  /** In a table that names no racks, each control subnet is one. */
  readonly racksFromPrefixes?: boolean;
}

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
  readonly rack?: string | null;
  /** For a new node those that it has; otherwise those that change. */
  readonly traits?: Partial<NodeTraits>;
  /** The labels and taints that it keeps from its group, though the row leaves them out. */
  readonly unlisted?: readonly string[];
  /** What else it sets, in words. */
  readonly others?: readonly string[];
  /** What a node that changes has now. */
  readonly before?: { readonly addresses: NodeAddresses; readonly group?: string; readonly rack?: string };
  readonly reason?: string;
  readonly blank?: string;
}

export interface ImportPlan extends Omit<Table, 'rows'> {
  readonly rows: readonly PlannedRow[];
  readonly racks: Pick<RackPlan, 'added' | 'gateways' | 'notes'>;
}

function realNode(project: Project, name: string): ClusterNode | undefined {
  const node = project.findNode(name);
  return node?.source === 'example' ? undefined : node;
}

function planRow(
  project: EditableProject,
  row: TableRow,
  racks: RackPlan,
  usualRole: KubeletRole,
  domain?: string,
): PlannedRow {
  const { key, line, hostname, values } = row;
  const existing = realNode(project, hostname);
  const named = roleNamed(values.role);
  const role = existing?.role ?? named ?? usualRole;
  const group = values.group === '' ? null : values.group?.replace(/\s+/g, '-');
  const rack = racks.rackOf.get(row);
  const addresses: Record<string, string> = {};
  const planned = {
    key,
    line,
    hostname,
    role,
    addresses,
    group,
    rack,
    text: row.cells.join('  ').slice(0, 200),
  };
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
  const rackError = racks.errors.get(row);
  if (rackError) return refuse(rackError);
  const home = rack === undefined ? existing?.rack : (rack ?? undefined);
  const others: string[] = [];
  for (const network of networksOf(project, home)) {
    const { name, subnet } = network;
    const { text, subnet: stated, gateway } = cellsOn(row, columnNetwork(network));
    if (stated && stated.prefix !== subnet.prefix) {
      const where = `${segmentName(name, home)}, ${formatCidr(subnet)}`;
      return refuse(error(`${text}/${stated.prefix} has another prefix than the ${where}.`));
    }
    if (text) addresses[name] = text;
    if (gateway && racks.gateways.some((each) => each.rack === home && each.network === name))
      others.push(`${name} gateway ${gateway}`);
  }

  const asked = traitsIn(row);
  const given = Object.fromEntries(Object.entries(asked).filter(([, { length }]) => length > 0));
  const changed = existing && changedTraits(project, existing, asked);
  const staysInGroup = existing && (group === undefined || group === (existing.group ?? null));
  // In another group, other labels and taints are the node's own.
  const traits = staysInGroup ? { ...changed } : { ...given, ...changed };
  const problem = traitProblem(traits);
  if (problem) return refuse(error(problem));
  for (const [name, value] of Object.entries(traits))
    others.push(`${name} ${[value].flat().join(', ') || 'none'}`);

  if (!existing) return { ...planned, action: 'add', traits, others };
  const changes = withoutUnchanged(project, { node: existing.name, addresses, group, rack });
  return {
    ...planned,
    action: changes || others.length > 0 ? 'change' : 'keep',
    addresses: changes?.addresses ?? {},
    group: changes?.group,
    rack: changes?.rack,
    traits,
    unlisted: staysInGroup ? unlistedMarks(project, existing, asked) : [],
    others,
    before: { addresses: addressesOf(project, existing), group: existing.group, rack: existing.rack },
  };
}

function markClashes(project: Project, rows: readonly PlannedRow[]): PlannedRow[] {
  const lines = new Map<string, number>();
  const errors = new Map<PlannedRow | undefined, Unread>();
  for (const row of rows.filter(({ reason }) => reason === undefined)) {
    for (const name of [row.hostname, row.traits?.mac]) {
      if (!name || errors.has(row)) continue;
      const earlier = lines.get(name);
      if (earlier === undefined) lines.set(name, row.line);
      else errors.set(row, error(`${quoted(name)} is on line ${earlier} too.`));
    }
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

/** Gives new and moved nodes the addresses that the table does not, keeping clear of all that its text mentions. */
function completeRows(project: Project, rows: readonly PlannedRow[], text: string): PlannedRow[] {
  const completed = new Map<PlannedRow, PlannedRow>();
  let reserved = addressesInText(text);
  const moving = rows.filter(({ action, rack }) => action === 'change' && rack !== undefined);
  const moved = withRackAddresses(
    project,
    moving.map((row) => ({ ...row, node: row.hostname })),
    reserved,
  );
  moving.forEach((row, index) => {
    const addresses = moved[index]?.addresses ?? {};
    const chosen = Object.keys(addresses).filter((network) => !row.addresses[network]);
    completed.set(row, { ...row, addresses, chosen });
    reserved.push(...Object.values(addresses));
  });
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

/** Names a rack for each control subnet, where the rows state several and no rack. */
function withSubnetRacks(rows: readonly TableRow[], network: string): readonly TableRow[] {
  const nodes = rows.filter(({ unread }) => !unread);
  const subnets = [
    ...new Map(
      nodes.flatMap((row) => cellsOn(row, network).subnet ?? []).map((each) => [each.first, each]),
    ).values(),
  ];
  if (subnets.length < 2 || nodes.some(({ values }) => values.rack)) return rows;
  return rows.map((row) => {
    const { address } = cellsOn(row, network);
    const number = subnets.findIndex((subnet) => contains(subnet, address)) + 1;
    return number > 0 ? { ...row, values: { ...row.values, rack: `rack${number}` } } : row;
  });
}

/** Makes the racks and the gateways that the nodes of a table need. */
export function applyRacks(draft: Draft, { added, gateways }: ImportPlan['racks']): void {
  for (const { rack, network, gateway } of gateways) {
    const scope = rack === undefined ? wholeCluster : ({ kind: 'rack', rack } as const);
    ensureField(draft, scope, [roleKey('all', '_param', networkParam(network, 'gateway'))], gateway);
  }
  addRacks(draft, added);
}

/** What importing a table would do with each of its rows and columns. */
export function planImport(before: EditableProject, args: ImportArgs): ImportPlan {
  const networks = networksOf(before).map(columnNetwork);
  const table = readTable(args, networks, (hostname) => realNode(before, hostname));
  const hasNames = table.columns.some(({ readAs }) => namesNode(readAs));
  const read = !hasNames
    ? []
    : args.racksFromPrefixes
      ? withSubnetRacks(table.rows, networks[0] ?? '')
      : table.rows;
  const plan = planRacks(
    before,
    read.filter(({ unread }) => !unread),
  );
  const { added, gateways, notes } = plan;
  // The nodes are judged in the racks that they will have.
  const trial = new Draft(before);
  applyRacks(trial, plan);
  const { project } = trial;
  const domain = domainOf(project);
  const rows = markClashes(
    project,
    read.map((row) => planRow(project, row, plan, args.role ?? 'compute', domain)),
  );
  const isUsed = ({ name }: NewRack): boolean =>
    rows.some(({ rack, reason }) => rack === name && reason === undefined);
  // A column in question may hold the addresses.
  const isSettled = table.columns.every(({ unread }) => unread?.action !== 'ask');
  return {
    ...table,
    rows: isSettled ? completeRows(project, rows, args.text) : rows,
    racks: { added: added.filter(isUsed), gateways, notes },
  };
}
