import { renumber, trailingNumber } from '../edit/nodes/node-prefixes';
import { formatCidr, overlaps, parseCidr, type Subnet, subnetAround } from '../net/subnet';
import { clusterSpecOf } from '../project/cluster-spec';
import { networksOf } from '../project/networks';
import type { Project } from '../project/project';
import { networkIn, segmentsOf } from '../project/segments';

interface NextRack {
  readonly name: string;
  readonly networks: readonly { readonly name: string; readonly own: string; readonly suggested?: string }[];
}

/** Where two subnets differ in one number, the third of the row: `fd00:1::/64` and `fd00:2::/64` give `fd00:3::/64`. */
function nextInRow(first: Subnet, second: Subnet): Subnet | undefined {
  const [earlier = [], later = []] = [first, second].map((subnet) => formatCidr(subnet).split(/\b/));
  const [index, ...others] = later.flatMap((part, at) => (part === earlier[at] ? [] : at));
  if (index === undefined || others.length > 0) return undefined;
  return parseCidr(later.with(index, String(2 * Number(later[index]) - Number(earlier[index]))).join(''));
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
    const before = networkIn(project, last, name)?.subnet ?? own;
    const earlier = project.racks.length > 1 && networkIn(project, project.racks.at(-2), name)?.subnet;
    const next = [earlier && nextInRow(earlier, before), subnetAround(before.last + 1n, before.prefix)].find(
      (subnet) => subnet && !taken.some((other) => overlaps(other, subnet)),
    );
    return { name, own: formatCidr(own), suggested: next ? formatCidr(next) : undefined };
  });
  return {
    name: last === undefined ? 'r1' : number === undefined ? '' : renumber(last, number + 1),
    networks,
  };
}
