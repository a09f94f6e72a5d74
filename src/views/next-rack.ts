import { renumber, trailingNumber } from '../edit/nodes/node-prefixes';
import { formatCidr, overlaps, subnetAround } from '../net/subnet';
import { clusterSpecOf } from '../project/cluster-spec';
import { networksOf } from '../project/networks';
import type { Project } from '../project/project';
import { segmentsOf } from '../project/segments';

interface NextRack {
  readonly name: string;
  readonly networks: readonly { readonly name: string; readonly own: string; readonly suggested?: string }[];
}

/** A name and subnets for one more rack, each going on from the last rack's. */
export function nextRack(project: Project): NextRack {
  const last = project.racks.at(-1);
  const number = trailingNumber(last);
  const taken = [
    ...segmentsOf(project).map(({ subnet }) => subnet),
    ...clusterSpecOf(project).ranges.map(({ value }) => value),
  ];
  const networks = networksOf(project).map(({ name, subnet: own }) => {
    const before = networksOf(project, last).find((each) => each.name === name)?.subnet ?? own;
    const next = subnetAround(before.last + 1n, before.prefix);
    const isFree = !taken.some((other) => overlaps(other, next));
    return { name, own: formatCidr(own), suggested: isFree ? formatCidr(next) : undefined };
  });
  return {
    name: last === undefined ? 'r1' : number === undefined ? '' : renumber(last, number + 1),
    networks,
  };
}
