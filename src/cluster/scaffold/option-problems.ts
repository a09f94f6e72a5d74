import { readPlainScalar } from '../../yaml/scalar-tags';
import { formatCidr, overlaps, parseCidr, sizeOf } from '../addresses/subnet';
import { clusterNameProblem, domainProblem } from '../rename/names';
import {
  addressesNeeded,
  type ClusterOptions,
  controlCounts,
  mostComputeNodes,
  podAddressesNeeded,
  prefixFor,
  type Ranges,
} from './options';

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

const smallestServiceRange = 32;

function isWithin(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

function nicProblem(name: string): string | undefined {
  // The formula writes the name into YAML without quotes.
  if (!/^[a-z][\w-]{0,14}$/i.test(name) || readPlainScalar(name) !== name)
    return 'Type the name that "ip link" shows, such as eno1.';
  return ['lo', 'bond0', 'vhost0'].includes(name)
    ? 'Type the name of a physical NIC, such as eno1.'
    : undefined;
}

function vlanProblem(id: number): string | undefined {
  return isWithin(id, 1, 4094) ? undefined : 'Type a VLAN id from 1 to 4094.';
}

function rangeProblem(
  options: ClusterOptions,
  option: keyof Ranges,
  earlier: (keyof Ranges)[],
): string | undefined {
  const range = parseCidr(options[option]);
  if (!range) return 'Type a range such as 10.20.0.0/24.';
  if (range.address !== range.first) return `Type the range's first address: ${formatCidr(range)}.`;
  const firstOctet = range.first >>> 24;
  if (range.prefix < 8 || firstOctet === 0 || firstOctet === 127 || firstOctet >= 224) {
    return 'Hosts cannot use these addresses. Type a range such as 10.20.0.0/24.';
  }
  const needed =
    option === 'serviceRange'
      ? smallestServiceRange
      : option === 'podRange'
        ? podAddressesNeeded(options.control + options.compute, options.engine)
        : addressesNeeded(options.compute);
  if (sizeOf(range) < needed) return `This is too small. Type a /${prefixFor(needed)} or a larger range.`;
  const clash = earlier.find((other) => {
    const otherRange = parseCidr(options[other]);
    return otherRange && overlaps(range, otherRange);
  });
  return clash && `This overlaps the ${rangeNames[clash]}, ${options[clash]}. Type a range outside it.`;
}

/** Why a cluster cannot be made from these options. Options that the layout does not use are not judged. */
export function optionProblems(options: ClusterOptions): OptionProblem[] {
  const { domain, layout, firstNic, secondNic, deployVlan, controlVlan } = options;
  const problems: OptionProblem[] = [];
  const judge = (option: keyof ClusterOptions, message: string | false | undefined): void => {
    if (message) problems.push({ option, message });
  };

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
  const ranges = (Object.keys(rangeNames) as (keyof Ranges)[]).filter(
    (option) => option !== 'deployNetwork' || layout !== 'single-nic',
  );
  ranges.forEach((option, index) => judge(option, rangeProblem(sized, option, ranges.slice(0, index))));
  return problems;
}
