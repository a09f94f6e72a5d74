import { quoted } from '../../edit/names';
import { Refusal } from '../../edit/outcome';
import { type Address, compareAddresses, familyOf, formatAddress, parseAddress } from '../../net/address';
import { blockAround, isLinkLocal } from '../../net/special-ranges';
import {
  contains,
  formatCidr,
  hostRange,
  overlaps,
  sizeOf,
  type Subnet,
  subnetAround,
  usualSubnet,
} from '../../net/subnet';
import { ipv6Side } from '../../project/network-names';
import { optionSubnet } from '../../targets/address-plan';
import {
  addressesNeeded,
  type ClusterOptions,
  completeOptions,
  controlCounts,
  type RangeOption,
  rangeOptions,
} from '../../targets/cluster-options';
import { targetFor } from '../../targets/create-cluster';
import { optionProblems } from '../../targets/option-problems';
import { cellsOn, type NetworkCells, subnetSpanning } from './cells';
import { roleNamed } from './columns';
import { refuseUnsettled } from './import-nodes';
import { readTable } from './read-table';
import type { TableRow } from './table';

/** A network of a new cluster, in one family. */
interface HostNetwork {
  /** Its name among the table's columns. */
  readonly column: string;
  readonly option: RangeOption;
}

function hostNetworks(options: ClusterOptions): HostNetwork[] {
  const names = options.layout === 'single-nic' ? (['control'] as const) : (['control', 'deploy'] as const);
  return names.flatMap((name) =>
    rangeOptions(options, `${name}Network`).map((option) => ({
      column: option.endsWith('6') ? ipv6Side(name) : name,
      option,
    })),
  );
}

const isControl = ({ values }: TableRow): boolean => roleNamed(values.role) === 'control';

/** The rows that give the cluster its own subnets: those of no rack, or else those in the first control node's. */
function homeRows(rows: readonly TableRow[], network: string): TableRow[] {
  const addressed = rows.filter((row) => cellsOn(row, network).address !== undefined);
  const cells = addressed.map((row) => cellsOn(row, network));
  const gateways = new Set(cells.flatMap(({ gateway }) => gateway ?? []));
  if (gateways.size < 2 && !cells.some(({ subnet }) => subnet)) return addressed;
  const candidates = addressed.toSorted((a, b) => Number(isControl(b)) - Number(isControl(a)));
  const racked = addressed.flatMap((row) => (row.values.rack && cellsOn(row, network).subnet) || []);
  const isHomeless = (row: TableRow): boolean =>
    !row.values.rack && !racked.some((subnet) => contains(subnet, cellsOn(row, network).address));
  const first = candidates.find(isHomeless) ?? candidates[0];
  const { address, gateway } = first ? cellsOn(first, network) : {};
  const stated = cells.find(({ subnet }) => subnet && contains(subnet, address))?.subnet;
  return candidates.filter((row) => {
    const own = cellsOn(row, network);
    return stated
      ? contains(stated, own.address)
      : row.values.rack === first?.values.rack && (own.gateway ?? gateway) === gateway;
  });
}

/** The subnet that the cells state, or else the smallest, from a /24 up, that holds them all. */
function subnetHolding(network: string, rows: readonly TableRow[], size: number): Subnet | undefined {
  const cells = rows.map((row) => ({ ...cellsOn(row, network), line: row.line }));
  const stated = cells.find(({ subnet }) => subnet)?.subnet;
  if (stated) return stated;
  const sorted = cells
    .filter((cell): cell is typeof cell & { address: Address } => cell.address !== undefined)
    .sort((a, b) => compareAddresses(a.address, b.address));
  const [lowest, highest] = [sorted[0], sorted.at(-1)];
  if (!lowest || !highest) return undefined;
  const subnet = subnetSpanning(lowest.address, highest.address, addressesNeeded(size));
  if (subnet) return subnet;
  throw new Refusal(
    `Lines ${lowest.line} and ${highest.line}: The ${network} addresses run from ${formatAddress(lowest.address)} to ${formatAddress(highest.address)}, too far apart for one network. Correct the stray one, or write a prefix length after an address.`,
  );
}

/** The usual range, or the nearest of its size after it, in 10.0.0.0/8 for IPv4, that none of the others overlaps. */
function clearOf(others: readonly Subnet[], usual: Subnet): Subnet {
  const isIpv4 = familyOf(usual.first) === 4;
  const block = isIpv4 ? blockAround(usual.first) : subnetAround(usual.first, 16);
  const [step, size] = [
    isIpv4 ? BigInt(Math.max(2 ** 16, sizeOf(usual))) : 2n ** 96n,
    block.last - block.first + 1n,
  ];
  for (let moved = 0n; moved < size; moved += step) {
    const subnet = subnetAround(block.first + ((usual.first - block.first + moved) % size), usual.prefix);
    if (!others.some((other) => overlaps(other, subnet))) return subnet;
  }
  throw new Refusal(
    `The nodes’ networks leave no room in ${formatCidr(block)} for the pod and service ranges.`,
  );
}

/** The networks that the rows' addresses lie in, and the other ranges clear of those. */
function rangesAround(
  rows: readonly TableRow[],
  usual: ClusterOptions,
  given: Partial<ClusterOptions>,
): Partial<ClusterOptions> {
  const networks = hostNetworks(usual);
  const ranges = new Map<RangeOption, Subnet | undefined>();
  for (const { column, option } of networks) {
    const home = homeRows(rows, column);
    const elsewhere = rows.filter((row) => cellsOn(row, column).address !== undefined).length - home.length;
    ranges.set(option, subnetHolding(column, home, rows.length - elsewhere));
  }
  const inUse = networks.flatMap(({ column }) =>
    rows.flatMap((row) => {
      const { subnet, address } = cellsOn(row, column);
      return subnet ?? (address === undefined ? [] : usualSubnet(address));
    }),
  );
  const inner = (['serviceRange', 'podRange'] as const).flatMap((name) => rangeOptions(usual, name));
  for (const option of inner) if (given[option]) ranges.set(option, optionSubnet(given[option]));
  for (const option of [...networks.map((each) => each.option), ...inner]) {
    const placed = [...ranges.values()].flatMap((subnet) => subnet ?? []);
    ranges.set(option, ranges.get(option) ?? clearOf([...placed, ...inUse], optionSubnet(usual[option])));
  }
  return Object.fromEntries([...ranges].map(([option, subnet]) => [option, subnet && formatCidr(subnet)]));
}

/** The hostnames of the rows whose role is control. */
function listedControls(rows: readonly TableRow[], wanted: number | undefined): string[] {
  const controls = rows.filter(isControl);
  const { length } = controls;
  const lines = controls.slice(0, 10).map(({ line }) => line);
  const found = `There are ${length} control nodes here (line ${lines.join(', ')})`;
  if (length > 0 && wanted !== undefined && wanted !== length)
    throw new Refusal(`${found}, and --control asks for ${wanted}.`);
  if (length > 0 && !controlCounts.some((count) => count === length))
    throw new Refusal(`${found}. List 1, 3, 5 or 7: etcd needs a majority.`);
  return controls.map(({ hostname }) => hostname);
}

/** The domain of the first full name. The import refuses a row that has another. */
function listedDomain(rows: readonly TableRow[]): string | undefined {
  const { domain, line } = rows.find((row) => row.domain) ?? {};
  const problem = domain && optionProblems(completeOptions({ domain }))[0];
  if (problem) throw new Refusal(`Line ${line}: ${quoted(domain)} cannot be the domain. ${problem.message}`);
  return domain;
}

/** The families that the table has addresses in, and one NIC where it routes the control network and has no other. */
function impliedOptions(rows: readonly TableRow[], given: Partial<ClusterOptions>): Partial<ClusterOptions> {
  const cells = (...networks: string[]): NetworkCells[] =>
    networks.flatMap((network) => rows.map((row) => cellsOn(row, network)));
  const has = (...networks: string[]): boolean => cells(...networks).some(({ text }) => text);
  const hasIpv6 =
    targetFor(completeOptions(given)).families.includes(6) && has(ipv6Side('control'), ipv6Side('deploy'));
  const isRouted = ['control', ipv6Side('control')].some((network) => {
    const subnets = new Set(cells(network).flatMap(({ subnet }) => subnet?.first ?? []));
    return subnets.size > 1 || cells(network).some(({ gateway }) => gateway);
  });
  return {
    ipFamilies: given.ipFamilies ?? (hasIpv6 ? (has('control', 'deploy') ? 'dual' : 'ipv6') : 'ipv4'),
    deploysByIpv4: has('deploy') && !has(ipv6Side('deploy')),
    layout: given.layout ?? (isRouted && !has('deploy', ipv6Side('deploy')) ? 'single-nic' : undefined),
  };
}

/** What a table says of a new cluster. */
export interface TableOptions {
  /** `compute` counts the table's nodes too, since the ranges are sized by it. */
  readonly options: ClusterOptions;
  readonly rows: readonly TableRow[];
  readonly controls: readonly string[];
  /** Each with its gateway, where the rows in the cluster's own subnet give one. */
  readonly networks: readonly (HostNetwork & { readonly gateway?: string })[];
}

export function tableOptions(text: string, given: Partial<ClusterOptions>): TableOptions {
  const names = given.layout === 'single-nic' ? ['control'] : ['control', 'deploy'];
  const table = readTable(
    { text },
    names.flatMap((name) => [name, ipv6Side(name)]),
  );
  refuseUnsettled(
    table,
    table.rows.map(({ line, unread }) => ({ line, ...unread })),
  );
  const rows = table.rows.filter(({ unread }) => !unread);
  const domain = given.domain ?? listedDomain(rows);
  const compute = (given.compute ?? 0) + rows.length;
  const sized = completeOptions({ ...given, ...impliedOptions(rows, given), domain, compute });
  const options = { ...sized, ...rangesAround(rows, sized, given) };
  const controls = listedControls(rows, given.control);
  const networks = hostNetworks(options).map((network) => {
    const subnet = optionSubnet(options[network.option]);
    const isItsGateway = ({ address, gateway }: NetworkCells): boolean => {
      const router = parseAddress(gateway) ?? 0n;
      return contains(hostRange(subnet), router) || (isLinkLocal(router) && contains(subnet, address));
    };
    return {
      ...network,
      gateway: rows.map((row) => cellsOn(row, network.column)).find(isItsGateway)?.gateway,
    };
  });
  return { options: { ...options, control: controls.length || options.control }, rows, controls, networks };
}
