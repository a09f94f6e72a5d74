import { type NodeSeries, nodesOfSeries } from '../edit/nodes/add-many';
import { completeNodes, type KubeletRole, type NewNode, realNodes } from '../edit/nodes/allocate';
import { refuseBadRequests } from '../edit/nodes/check-requests';
import { findScopeFile } from '../edit/nodes/scope-file';
import { sourceOf, walk } from '../edit/sources';
import { formatCidr } from '../net/subnet';
import { networksOf } from '../project/networks';
import { addressesOf, type NodeAddresses } from '../project/node-addresses';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';
import type { ClusterNode, Scope } from '../spec/cluster-node';
import { targetOf } from '../targets/all-targets';
import type { OverrideTopic } from '../targets/target';
import { attempt, type Attempt } from './attempt';

/** What a node's or a group's own class sets. */
export interface Overrides {
  readonly place: Place;
  readonly topics: readonly OverrideTopic[];
}

export interface NodeRow extends ClusterNode {
  readonly addresses: NodeAddresses;
  readonly overrides?: Overrides;
}

export interface GroupRow {
  readonly name: string;
  readonly size: number;
  readonly overrides?: Overrides;
}

export interface NodeTable {
  readonly networks: readonly { readonly name: string; readonly subnet: string }[];
  readonly rows: readonly NodeRow[];
  readonly groups: readonly GroupRow[];
  readonly racks: readonly string[];
}

function overridesOf(project: Project, scope: Scope): Overrides | undefined {
  const file = findScopeFile(project, scope);
  if (file === undefined) return undefined;
  const topics = new Set<OverrideTopic>();
  walk(sourceOf(project, file).parameters ?? undefined, [], (value, path) => {
    if (value instanceof Map && (value.size > 0 || path.length === 0)) return true;
    const name = path.join(':').replaceAll('~', '');
    topics.add(targetOf(project).overrideTopics.find(([, pattern]) => pattern.test(name))?.[0] ?? 'other');
    return false;
  });
  return topics.size > 0 ? { place: { file, line: 1 }, topics: [...topics] } : undefined;
}

/** A role's nodes as the table shows them. None is resolved whose file spells its addresses out. */
export function nodeTable(project: Project, { role }: { readonly role: KubeletRole }): NodeTable {
  const rows = realNodes(project, role).map((node) => ({
    ...node,
    addresses: addressesOf(project, node),
    overrides: overridesOf(project, { kind: 'node', node: node.name }),
  }));
  const groups = project.groups.map((name) => ({
    name,
    size: rows.filter((row) => row.group === name).length,
    overrides: overridesOf(project, { kind: 'group', group: name }),
  }));
  const networks = networksOf(project).map(({ name, subnet }) => ({ name, subnet: formatCidr(subnet) }));
  return { networks, rows, groups, racks: project.racks };
}

/** The hostname and addresses that the next node of a role would take. */
export function nextNode(
  project: Project,
  { role, rack }: { readonly role: KubeletRole; readonly rack?: string },
): Attempt<NewNode | undefined> {
  return attempt(() => completeNodes(project, role, [{ rack }])[0]);
}

/** The first and the last node of a series. */
export function seriesEnds(project: Project, series: NodeSeries): Attempt<NewNode[]> {
  return attempt(() => {
    const asked = nodesOfSeries(project, series);
    refuseBadRequests(
      project,
      asked.map((node) => ({ ...node, role: series.role })),
    );
    const nodes = completeNodes(project, series.role, asked);
    return nodes.filter((_, index) => index === 0 || index === nodes.length - 1);
  });
}
