import { type AddressFamily, familyOf } from '../../net/address';
import { innerRangeProblem, rangeProblem } from '../../net/range-problem';
import { formatCidr, overlaps, parseCidr, type Subnet } from '../../net/subnet';
import { clusterSpecOf } from '../../project/cluster-spec';
import type { Project } from '../../project/project';
import { networkIn, segmentName, segmentsOf } from '../../project/segments';
import type { Network } from '../../spec/cluster-spec';
import { Refusal } from '../outcome';

export function requireNetwork(project: Project, rack: string | undefined, name: string): Network {
  const network = networkIn(project, rack, name);
  if (!network) throw new Refusal(`There is no ${name} network.`);
  return network;
}

/** Of a dual-stack pair, the first. */
export function serviceRangeOf(project: Project): string | undefined {
  const range = clusterSpecOf(project).ranges.find(({ kind }) => kind === 'services');
  return range && formatCidr(range.value);
}

/** The range that `name`, such as "pod range" or "control network", is to have, judged as the wizard does. */
export function requireRange(
  project: Project,
  name: string,
  text: string,
  needed = 1,
  families: readonly AddressFamily[] = project.target.families,
): Subnet {
  const cluster = clusterSpecOf(project);
  const range = parseCidr(text);
  const inner = (wanted: string): Subnet | undefined =>
    cluster.ranges.find(
      ({ kind, value }) => kind === wanted && range && familyOf(value.first) === familyOf(range.first),
    )?.value;
  const ranges = new Map<string, Subnet | undefined>([
    ...segmentsOf(project).map(
      ({ name, isDefault, racks, subnet }) =>
        [segmentName(name, isDefault ? undefined : racks[0]), subnet] as const,
    ),
    ['pod range', inner('pods')],
    ['service range', inner('services')],
  ]);
  const own = ranges.get(name);
  // Many opened models have an overlap already, which must not stand in the way of a change.
  const others = [...ranges].filter(([, other]) => !(own && other && overlaps(own, other)));
  const problem = rangeProblem(text, needed, others, families) ?? innerRangeProblem(name, text);
  if (problem || !range) throw new Refusal(`${text}: ${problem}`);
  return range;
}
