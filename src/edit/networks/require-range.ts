import { rangeProblem } from '../../net/range-problem';
import { formatCidr, overlaps, parseCidr, type Subnet } from '../../net/subnet';
import { clusterSpecOf } from '../../project/cluster-spec';
import type { Project } from '../../project/project';
import { Refusal } from '../outcome';

export function serviceRangeOf(project: Project): string | undefined {
  const range = clusterSpecOf(project).ranges.find(({ kind }) => kind === 'services');
  return range && formatCidr(range.value);
}

/** The range that `name`, such as "pod range" or "control network", is to have, judged as the wizard does. */
export function requireRange(project: Project, name: string, text: string, needed = 1): Subnet {
  const cluster = clusterSpecOf(project);
  const ranges = new Map<string, Subnet | undefined>([
    ...cluster.networks.map((each) => [`${each.name} network`, each.subnet] as const),
    ['pod range', cluster.ranges.find(({ kind }) => kind === 'pods')?.value],
    ['service range', cluster.ranges.find(({ kind }) => kind === 'services')?.value],
  ]);
  const own = ranges.get(name);
  // Many opened models have an overlap already, which must not stand in the way of a change.
  const others = [...ranges].filter(([, other]) => !(own && other && overlaps(own, other)));
  const problem = rangeProblem(text, needed, others);
  const range = parseCidr(text);
  if (problem || !range) throw new Refusal(`${text}: ${problem}`);
  return range;
}
