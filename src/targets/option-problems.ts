import { clusterNameProblem, domainProblem } from '../edit/names';
import { engineById, engines } from '../engines/all-engines';
import type { AddressFamily } from '../net/address';
import { innerRangeProblem, rangeProblem, smallestServiceRange } from '../net/range-problem';
import { parseCidr } from '../net/subnet';
import { podAddressesNeeded } from '../spec/engine';
import { formats } from '../spec/formats';
import { readPlainScalar } from '../yaml/scalar-tags';
import {
  addressesNeeded,
  type ClusterOptions,
  controlCounts,
  mostComputeNodes,
  rangeOptions,
  type Ranges,
} from './cluster-options';
import { type TargetChoice, targetChoices } from './target-choices';

export interface OptionProblem {
  readonly option: keyof ClusterOptions;
  /** Says what to type. */
  readonly message: string;
}

const rangeNames: Readonly<Record<keyof Ranges, string>> = {
  controlNetwork: 'control network',
  deployNetwork: 'deploy network',
  podRange: 'pod range',
  serviceRange: 'service range',
};

function isWithin(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

function nicProblem(name: string): string | undefined {
  // The formula writes the name into YAML without quotes.
  if (!/^[a-z][\w-]{0,14}$/i.test(name) || readPlainScalar(name) !== name)
    return 'Type the name that "ip link" shows, such as eno1.';
  return ['lo', 'bond0', ...engines.map(({ device }) => device)].includes(name)
    ? 'Type the name of a physical NIC, such as eno1.'
    : undefined;
}

function vlanProblem(id: number): string | undefined {
  return isWithin(id, 1, 4094) ? undefined : 'Type a VLAN id from 1 to 4094.';
}

export function versionProblem({ versions, label }: TargetChoice, version: string): string | undefined {
  const minorOf = (text = ''): string => text.replace(/\.(0|[1-9]\d?)$/, '');
  const [newest, oldest] = [versions[0]?.version, versions.at(-1)?.version];
  if (!newest) return version === '' ? undefined : `${label} has one version of Kubernetes. Leave this out.`;
  if (versions.some((each) => minorOf(each.version) === minorOf(version))) return undefined;
  return `Type a whole version from ${minorOf(oldest)} to ${minorOf(newest)}, such as ${newest}.`;
}

function sizeNeeded(
  { control, compute, engine }: ClusterOptions,
  option: keyof Ranges,
  family: AddressFamily,
): number {
  if (option === 'serviceRange') return smallestServiceRange;
  return option === 'podRange'
    ? podAddressesNeeded(control + compute, engineById(engine), family)
    : parseInt(String(addressesNeeded(compute)), family === 4 ? 10 : 16);
}

/** Why a cluster cannot be made from these options. Options that the layout does not use are not judged. */
export function optionProblems(options: ClusterOptions): OptionProblem[] {
  const { domain, layout, firstNic, secondNic, deployVlan, controlVlan } = options;
  const problems: OptionProblem[] = [];
  const judge = (option: keyof ClusterOptions, message: string | false | undefined): void => {
    if (message) problems.push({ option, message });
  };

  const target = targetChoices.find(({ id }) => id === options.target);
  const able = engines.filter(({ targets }) => targets.includes(options.target)).map(({ id }) => id);
  judge('target', !target && `Choose ${targetChoices.map(({ id }) => id).join(' or ')}.`);
  judge(
    'engine',
    target && !able.includes(options.engine) && `With ${target.label}, choose one of ${able.join(', ')}.`,
  );
  judge('kubernetesVersion', target && versionProblem(target, options.kubernetesVersion));
  judge(
    'ipFamilies',
    target?.hasIpv6 === false && options.ipFamilies !== 'ipv4' && `${target.label} takes only IPv4.`,
  );
  judge('sshUser', target?.hasMaster === false && formats.user(options.sshUser));
  judge('name', clusterNameProblem(options.name));
  judge('domain', domainProblem(domain));
  judge(
    'control',
    !controlCounts.some((count) => count === options.control) &&
      'Choose 1, 3, 5 or 7: etcd needs a majority.',
  );
  judge(
    'compute',
    !isWithin(options.compute, 0, mostComputeNodes) &&
      `Type a whole number from 0 to ${mostComputeNodes.toLocaleString('en')}.`,
  );
  const hasCounts = !problems.some(({ option }) => option === 'control' || option === 'compute');

  judge('firstNic', nicProblem(firstNic));
  if (layout !== 'single-nic') {
    judge(
      'secondNic',
      nicProblem(secondNic) ?? (secondNic === firstNic && 'Type a NIC other than the first.'),
    );
  }
  if (layout === 'bond-vlan') {
    judge('deployVlan', vlanProblem(deployVlan));
    judge(
      'controlVlan',
      vlanProblem(controlVlan) ?? (controlVlan === deployVlan && 'Type a VLAN other than the deploy VLAN.'),
    );
  }

  const sized = hasCounts ? options : { ...options, control: 1, compute: 0 };
  const ranges = (Object.keys(rangeNames) as (keyof Ranges)[])
    .filter((name) => name !== 'deployNetwork' || layout !== 'single-nic')
    .flatMap((name) => rangeOptions(options, name).map((option) => ({ name, option })));
  ranges.forEach(({ name, option }, index) => {
    const family = option === name ? 4 : 6;
    const earlier = ranges
      .slice(0, index)
      .map((other) => [rangeNames[other.name], parseCidr(options[other.option])] as const);
    judge(
      option,
      rangeProblem(options[option], sizeNeeded(sized, name, family), earlier, [family]) ??
        innerRangeProblem(rangeNames[name], options[option]),
    );
  });
  return problems;
}
