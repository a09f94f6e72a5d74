import { type Address, formatAddress, parseAddress } from '../cluster/addresses/ipv4';
import {
  contains,
  formatCidr,
  overlaps,
  parseCidr,
  type Subnet,
  subnetAround,
} from '../cluster/addresses/subnet';
import { Draft } from '../cluster/draft';
import { setEngine } from '../cluster/engines/set-engine';
import { modelOf } from '../cluster/model';
import { hostnameProblem } from '../cluster/nodes/hostnames';
import { syncNodeFiles } from '../cluster/nodes/sync-node-files';
import { updateNodes } from '../cluster/nodes/update-nodes';
import { Refusal } from '../cluster/outcome';
import { openProject } from '../cluster/project';
import { requireSubnet } from '../cluster/scaffold/address-plan';
import { createCluster } from '../cluster/scaffold/create-cluster';
import {
  addressesNeeded,
  prefixFor,
  type ClusterOptions,
  completeOptions,
  controlCounts,
  type Ranges,
} from '../cluster/scaffold/options';
import { applyEdits, type Files } from '../reclass/files';
import type { Column } from '../transfer/csv/columns';
import { importNodes } from '../transfer/csv/import-nodes';
import { roleWords } from '../transfer/csv/plan-import';
import { readTable, type Table } from '../transfer/csv/read-table';

/** Addresses that need more than this, and more than their number does, are taken for a mistake. */
const widestGuess = 16;

function cellsOf({ columns, rows }: Table, isWanted: (column: Column) => boolean): string[] {
  const index = columns.findIndex((column) => column && isWanted(column));
  return rows.map(({ cells }) => (cells[index] ?? '').toLowerCase());
}

function addressIn(cell: string): Address[] {
  return [parseCidr(cell)?.address ?? parseAddress(cell) ?? []].flat();
}

/** The subnet that the cells state, or else the smallest, from a /24 up, that holds them all. */
function subnetHolding(network: string, cells: readonly string[]): Subnet | undefined {
  const stated = cells.map(parseCidr).find(Boolean);
  if (stated) return stated;
  const sorted = cells.flatMap(addressIn).sort((a, b) => a - b);
  const [lowest, highest] = [sorted[0], sorted.at(-1)];
  if (lowest === undefined || highest === undefined) return undefined;
  const longest = prefixFor(addressesNeeded(cells.length), 24);
  for (let prefix = longest; prefix >= Math.min(widestGuess, longest); prefix--) {
    const subnet = subnetAround(lowest, prefix);
    if (contains(subnet, highest)) return subnet;
  }
  throw new Refusal(
    `The ${network} addresses run from ${formatAddress(lowest)} to ${formatAddress(highest)}, too far apart for one network. Correct the stray one, or write a prefix length after an address.`,
  );
}

/** The usual range, or the nearest of its size in 10.0.0.0/8 that none of the others overlaps. */
function clearOf(others: readonly Subnet[], usual: Subnet): Subnet {
  const step = Math.max(2 ** 16, usual.last - usual.first + 1);
  for (let moved = 0; moved < 2 ** 24; moved += step) {
    const subnet = subnetAround(10 * 2 ** 24 + ((usual.first + moved) % 2 ** 24), usual.prefix);
    if (!others.some((other) => overlaps(other, subnet))) return subnet;
  }
  throw new Refusal('The nodes’ networks leave no room in 10.0.0.0/8 for the pod and service ranges.');
}

function rangesAround(addresses: ReadonlyMap<string, string[]>, usual: Ranges): Ranges {
  const ranges = new Map<keyof Ranges, Subnet>();
  for (const [network, cells] of addresses) {
    const option = network === 'control' ? 'controlNetwork' : 'deployNetwork';
    const subnet = subnetHolding(network, cells);
    if (subnet) ranges.set(option, subnet);
  }
  const place = (option: keyof Ranges): string => {
    const subnet = ranges.get(option) ?? clearOf([...ranges.values()], requireSubnet(usual[option]));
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
function listedControls(table: Table, wanted: number | undefined): string[] {
  const roles = cellsOf(table, ({ kind }) => kind === 'role');
  const hostnames = cellsOf(table, ({ kind }) => kind === 'hostname')
    .filter((_, row) => roleWords.control.test(roles[row] ?? ''))
    .map((name) => name.replace(/\..*/, ''));
  const { length } = hostnames;
  if (length > 0 && wanted !== undefined && wanted !== length) {
    throw new Refusal(`There are ${length} control nodes here, and --control asks for ${wanted}.`);
  }
  if (length > 0 && !controlCounts.some((count) => count === length)) {
    throw new Refusal(`There are ${length} control nodes here. List 1, 3, 5 or 7: etcd needs a majority.`);
  }
  return hostnames;
}

/** A new model whose nodes come from a table, on the networks that the table's addresses lie in. */
export function createFromTable(
  text: string,
  given: Partial<ClusterOptions>,
): { files: Files; notes: string[] } {
  const networks = given.layout === 'single-nic' ? ['control'] : ['control', 'deploy'];
  const table = readTable(text, networks);
  const addresses = new Map(
    networks.map((name) => [
      name,
      cellsOf(table, (column) => column.kind === 'address' && column.network === name),
    ]),
  );
  const compute = given.compute ?? 0;
  const sized = completeOptions({ ...given, compute: compute + table.rows.length });
  const ranges = rangesAround(addresses, sized);
  const controls = listedControls(table, given.control);
  const reserved = [...addresses.values()].flat().flatMap(addressIn);

  // The engine comes last, since OpenContrail 3 takes a free address for its controller.
  const start = {
    ...sized,
    ...ranges,
    control: controls.length || sized.control,
    compute,
    engine: 'calico',
  } as const;
  const files = createCluster(start, reserved);
  const draft = new Draft(openProject(modelOf(files)));
  const generated = draft.project.nodesIn({ kind: 'role', role: 'control' }).map(({ hostname }) => hostname);
  const unlisted = generated.filter((hostname) => !controls.includes(hostname));
  // A bad name is left to the import, which gives its line.
  const renamed = controls.filter((hostname) => !generated.includes(hostname) && !hostnameProblem(hostname));
  updateNodes(draft, {
    updates: renamed.map((hostname, index) => ({ node: unlisted[index] ?? '', hostname })),
  });
  syncNodeFiles(draft);
  importNodes(draft, { text });
  syncNodeFiles(draft);
  setEngine(draft, { engine: sized.engine });

  const inUse = networks.map(
    (name) => `${name} ${name === 'control' ? ranges.controlNetwork : ranges.deployNetwork}`,
  );
  const notes = [`The networks are ${inUse.join(' and ')}.`, ...draft.notes.map(({ message }) => message)];
  return { files: applyEdits(files, draft.edits), notes };
}
