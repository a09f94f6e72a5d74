import { rangeProblem } from '../../net/range-problem';
import { overlaps, parseCidr, type Subnet } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import type { Project } from '../../project/project';
import { enginesIn, podRangeIn } from '../../targets/salt/engines-in-use';
import { textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { Refusal } from '../outcome';
import { samplePillar } from '../sources';

export function serviceRangeOf(project: Project): string | undefined {
  return textOf(
    dig(samplePillar(project, 'control')?.parameters, 'kubernetes', 'master', 'service_addresses'),
  );
}

/** The range that `name`, such as "pod range" or "control network", is to have, judged as the wizard does. */
export function requireRange(project: Project, name: string, text: string, needed = 1): Subnet {
  const pillar = samplePillar(project, 'control')?.parameters;
  const [engine] = enginesIn(pillar);
  const ranges = new Map<string, Subnet | undefined>([
    ...networksOf(project).map((each) => [`${each.name} network`, each.subnet] as const),
    ['pod range', parseCidr(engine && podRangeIn(pillar, engine))],
    ['service range', parseCidr(serviceRangeOf(project))],
  ]);
  const own = ranges.get(name);
  // Many opened models have an overlap already, which must not stand in the way of a change.
  const others = [...ranges].filter(([, other]) => !(own && other && overlaps(own, other)));
  const problem = rangeProblem(text, needed, others);
  const range = parseCidr(text);
  if (problem || !range) throw new Refusal(`${text}: ${problem}`);
  return range;
}
