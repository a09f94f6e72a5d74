import { Draft } from '../../edit/draft';
import { hostnameProblem, quoted } from '../../edit/names';
import { syncNodeFiles } from '../../edit/nodes/sync-node-files';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { Refusal } from '../../edit/outcome';
import { type Address, compareAddresses, formatAddress, parseAddress } from '../../net/address';
import { blockAround } from '../../net/special-ranges';
import {
  contains,
  formatCidr,
  overlaps,
  parseCidr,
  prefixFor,
  sizeOf,
  type Subnet,
  subnetAround,
} from '../../net/subnet';
import { modelOf } from '../../project/model';
import { applyEdits, type Files } from '../../reclass/files';
import { optionSubnet } from '../../targets/address-plan';
import { openProject } from '../../targets/all-targets';
import {
  addressesNeeded,
  type ClusterOptions,
  completeOptions,
  controlCounts,
  offsets,
  type Ranges,
} from '../../targets/cluster-options';
import { createCluster } from '../../targets/create-cluster';
import { optionProblems } from '../../targets/option-problems';
import { switchEngine } from '../../targets/switch-engine';
import { addressesInText, headerOf, roleNamed } from './columns';
import { chosenAddressNote, importNodes, refuseUnsettled } from './import-nodes';
import { readTable } from './read-table';
import type { TableRow } from './table';

/** Addresses that need more than this, and more than their number does, are taken for a mistake. */
const widestGuess = 16;

/** The subnet that the cells state, or else the smallest, from a /24 up, that holds them all. */
function subnetHolding(network: string, rows: readonly TableRow[]): Subnet | undefined {
  const cells = rows.map(({ values, line }) => ({ text: values[headerOf(network)], line }));
  const stated = cells.map(({ text }) => parseCidr(text)).find(Boolean);
  if (stated) return stated;
  const sorted = cells
    .map(({ text, line }) => ({ address: parseAddress(text), line }))
    .filter((cell): cell is { address: Address; line: number } => cell.address !== undefined)
    .sort((a, b) => compareAddresses(a.address, b.address));
  const [lowest, highest] = [sorted[0], sorted.at(-1)];
  if (!lowest || !highest) return undefined;
  const longest = Math.min(24, prefixFor(addressesNeeded(rows.length)));
  for (let prefix = longest; prefix >= Math.min(widestGuess, longest); prefix--) {
    const subnet = subnetAround(lowest.address, prefix);
    if (contains(subnet, highest.address)) return subnet;
  }
  throw new Refusal(
    `Lines ${lowest.line} and ${highest.line}: The ${network} addresses run from ${formatAddress(lowest.address)} to ${formatAddress(highest.address)}, too far apart for one network. Correct the stray one, or write a prefix length after an address.`,
  );
}

/** The usual range, or the nearest of its size in 10.0.0.0/8 that none of the others overlaps. */
function clearOf(others: readonly Subnet[], usual: Subnet): Subnet {
  const step = Math.max(2 ** 16, sizeOf(usual));
  const { first } = blockAround(usual.first);
  for (let moved = 0; moved < 2 ** 24; moved += step) {
    const subnet = subnetAround(first + ((usual.first + BigInt(moved)) % 2n ** 24n), usual.prefix);
    if (!others.some((other) => overlaps(other, subnet))) return subnet;
  }
  throw new Refusal('The nodes’ networks leave no room in 10.0.0.0/8 for the pod and service ranges.');
}

/** The networks that the rows' addresses lie in, and the other ranges clear of those. */
function rangesAround(rows: readonly TableRow[], usual: Ranges): Ranges {
  const ranges = new Map<keyof Ranges, Subnet | undefined>([
    ['controlNetwork', subnetHolding('control', rows)],
    ['deployNetwork', subnetHolding('deploy', rows)],
  ]);
  const place = (option: keyof Ranges): string => {
    const placed = [...ranges.values()].flatMap((subnet) => subnet ?? []);
    const subnet = ranges.get(option) ?? clearOf(placed, optionSubnet(usual[option]));
    ranges.set(option, subnet);
    return formatCidr(subnet);
  };
  return {
    controlNetwork: place('controlNetwork'),
    deployNetwork: place('deployNetwork'),
    serviceRange: place('serviceRange'),
    podRange: place('podRange'),
  };
}

/** The hostnames of the rows whose role is control. */
function listedControls(rows: readonly TableRow[], wanted: number | undefined): string[] {
  const controls = rows.filter(({ values }) => roleNamed(values.role) === 'control');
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

/** A new model whose nodes come from a table, in the domain and on the networks that the table uses. */
export function createFromTable(
  text: string,
  given: Partial<ClusterOptions>,
): { files: Files; notes: string[] } {
  const networks = given.layout === 'single-nic' ? (['control'] as const) : (['control', 'deploy'] as const);
  const table = readTable({ text }, networks);
  refuseUnsettled(
    table,
    table.rows.map(({ line, unread }) => ({ line, ...unread })),
  );
  const rows = table.rows.filter(({ unread }) => !unread);
  const compute = given.compute ?? 0;
  const domain = given.domain ?? listedDomain(rows);
  const sized = completeOptions({ ...given, domain, compute: compute + rows.length });
  const ranges = rangesAround(rows, sized);
  const controls = listedControls(rows, given.control);

  // No host takes an address that the text mentions, but a gateway keeps its place unless a node has that.
  const parse = (cells: string): Address[] =>
    addressesInText(cells).flatMap((each) => parseAddress(each) ?? []);
  const gateways = networks.map(
    (name) => optionSubnet(ranges[`${name}Network`]).first + BigInt(offsets.gateway),
  );
  const reserved = [
    ...parse(text).filter((address) => !gateways.includes(address)),
    ...parse(rows.flatMap(({ values }) => Object.values(values)).join(' ')),
  ];

  // The engine comes last, since it may take a free address, and the default takes none.
  const control = controls.length || sized.control;
  const files = createCluster({ ...sized, ...ranges, control, compute, engine: undefined }, reserved);
  const draft = new Draft(openProject(modelOf(files)));
  const generated = draft.project.nodesIn({ kind: 'role', role: 'control' }).map(({ hostname }) => hostname);
  const unlisted = generated.filter((hostname) => !controls.includes(hostname));
  // A bad or repeated name is left to the import, which gives its line.
  const renamed = [...new Set(controls)].filter(
    (name) => !draft.project.findNode(name) && !hostnameProblem(name),
  );
  updateNodes(draft, {
    updates: renamed.map((hostname, index) => ({ node: unlisted[index] ?? '', hostname })),
  });
  syncNodeFiles(draft);
  importNodes(draft, { text });
  syncNodeFiles(draft);
  switchEngine(draft, { engine: sized.engine });

  const inUse = networks.map((name) => `${name} ${ranges[`${name}Network`]}`);
  const chosen = `The domain is ${sized.domain}, and the networks are ${inUse.join(' and ')}.`;
  // To the import the control nodes exist already, so it does not say that their addresses were chosen.
  const unaddressed = networks.flatMap((network) => {
    const lacking = rows
      .filter(({ hostname, values }) => controls.includes(hostname) && !values[headerOf(network)])
      .map(({ hostname }) => hostname);
    return lacking.length > 0 ? chosenAddressNote(network, lacking) : [];
  });
  return {
    files: applyEdits(files, draft.edits),
    notes: [chosen, ...unaddressed, ...draft.notes.map(({ message }) => message)],
  };
}
