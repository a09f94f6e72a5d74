import { formatCidr } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import type { Project } from '../../project/project';
import type { ClusterNode } from '../../spec/cluster-node';
import { groupBy } from '../../spec/group-by';

export interface RackSegment {
  readonly network: string;
  readonly cidr: string;
  readonly gateway?: string;
  readonly vlan?: string;
}

/** The nodes of one role and group in a rack. */
export interface Shelf extends Pick<ClusterNode, 'role' | 'group'> {
  readonly count: number;
  /** The first and the last hostname. */
  readonly span: readonly [string, string];
}

export interface RackRow {
  /** The nodes of no rack have none. */
  readonly name?: string;
  readonly size: number;
  readonly segments: readonly RackSegment[];
  readonly shelves: readonly Shelf[];
}

/** Each rack with its segments and nodes, and last the nodes of no rack. Empty for a cluster without racks. */
export function rackRows(project: Project): RackRow[] {
  if (project.racks.length === 0) return [];
  const members = groupBy(
    project.nodes.filter(({ source }) => source !== 'example'),
    ({ rack }) => rack,
  );
  return [...project.racks, ...(members.has(undefined) ? [undefined] : [])].map((name) => {
    const nodes = members.get(name) ?? [];
    const shelves = [...groupBy(nodes, ({ role, group }) => `${role} ${group}`).values()].map(
      (all): Shelf => {
        const [{ role, group, hostname }] = all;
        return { role, group, count: all.length, span: [hostname, all.at(-1)?.hostname ?? hostname] };
      },
    );
    const segments = networksOf(project, name).map(({ name: network, subnet, gateway, vlan }) => ({
      network,
      cidr: formatCidr(subnet),
      gateway,
      vlan,
    }));
    return { name, size: nodes.length, segments, shelves };
  });
}
