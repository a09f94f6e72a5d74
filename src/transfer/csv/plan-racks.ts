import { quoted, rackNameProblem } from '../../edit/names';
import { requireGateway } from '../../edit/networks/require-gateway';
import { Refusal, refuseIf } from '../../edit/outcome';
import { type NewRack, rackChecker } from '../../edit/racks/rack-changes';
import { compareAddresses, formatAddress, parseAddress } from '../../net/address';
import { isLinkLocal } from '../../net/special-ranges';
import { contains, formatCidr, hostRange, type Subnet } from '../../net/subnet';
import { networksOf } from '../../project/networks';
import type { Project } from '../../project/project';
import { networkIn, segmentName, segmentsOf } from '../../project/segments';
import type { Network } from '../../spec/cluster-spec';
import { groupBy } from '../../spec/group-by';
import { cellsOn, columnNetwork, type NetworkCells, subnetSpanning } from './cells';
import { error, type TableRow, type Unread } from './table';

interface GatewayChange {
  readonly rack: string | undefined;
  readonly network: string;
  readonly gateway: string;
}

/** What a table says of racks, before any node is added or changed. */
export interface RackPlan {
  /** Each row's rack: null for none, and undefined where the table does not say. */
  readonly rackOf: ReadonlyMap<TableRow, string | null | undefined>;
  readonly added: readonly NewRack[];
  readonly gateways: readonly GatewayChange[];
  readonly errors: ReadonlyMap<TableRow, Unread>;
  readonly notes: readonly string[];
}

/** "Rack 4 (B-07)" gives `rack-4-b-07`. */
function rackNamed(project: Project, cell: string): string {
  const known = project.racks.find((name) => name.toLowerCase() === cell);
  return (
    known ??
    (cell
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/-+/g, '-')
      .replace(/^-|-$/g, '') ||
      cell)
  );
}

/** A row that names no rack is in the one whose control subnet holds its address. */
function placeRows(
  project: Project,
  rows: readonly TableRow[],
  errors: Map<TableRow, Unread>,
): RackPlan['rackOf'] {
  const control = networkIn(project, undefined, 'control');
  const cellsOf = (row: TableRow): NetworkCells => cellsOn(row, control ? columnNetwork(control) : '');
  const named = new Map(rows.map((row) => [row, row.values.rack && rackNamed(project, row.values.rack)]));
  const homes = new Map<string, Subnet>();
  for (const { name, racks, subnet } of segmentsOf(project))
    if (name === 'control') for (const rack of racks) homes.set(rack, subnet);
  for (const [row, rack] of named) {
    const { subnet } = cellsOf(row);
    if (rack && subnet && !homes.has(rack)) homes.set(rack, subnet);
  }
  return new Map(
    [...named].map(([row, rack]) => {
      if (rack) return [row, rack];
      const { address, text } = cellsOf(row);
      const own = project.findNode(row.hostname)?.rack;
      const isAtHome = control && contains(control.subnet, address);
      const racks = isAtHome
        ? []
        : [...homes].filter(([, subnet]) => contains(subnet, address)).map(([name]) => name);
      if (racks.length > 1 && !racks.includes(own ?? ''))
        errors.set(
          row,
          error(`${text} is in the subnet of the racks ${racks.slice(0, 2).join(' and ')}. Give its rack.`),
        );
      return [row, racks.find((name) => name === own) ?? racks[0] ?? (rack === '' ? null : undefined)];
    }),
  );
}

/** The first value that a rack's rows give. A row that gives another has an error. */
function agreed(
  rows: readonly TableRow[],
  read: (row: TableRow) => string | undefined,
  what: string,
  errors: Map<TableRow, Unread>,
): string | undefined {
  const first = rows.find(read);
  const value = first && read(first);
  for (const row of rows) {
    const other = read(row) ?? value;
    if (other !== value)
      errors.set(row, error(`The ${what} is ${other} here, and ${value} on line ${first?.line}.`));
  }
  return value;
}

/** Without a prefix, a new rack is in the segment that holds its addresses, or else in the smallest that would. */
function likelySubnet(
  project: Project,
  { name }: Network,
  cells: readonly NetworkCells[],
): Subnet | undefined {
  const addresses = cells.flatMap(({ address }) => address ?? []);
  const sorted = (
    addresses.length > 0 ? addresses : cells.flatMap(({ gateway }) => parseAddress(gateway) ?? [])
  ).sort(compareAddresses);
  const middle = sorted[sorted.length >> 1];
  if (middle === undefined) return undefined;
  const known = segmentsOf(project).find((each) => each.name === name && contains(each.subnet, middle));
  return (
    known?.subnet ??
    subnetSpanning(sorted[0] ?? middle, sorted.at(-1) ?? middle) ??
    subnetSpanning(middle, middle)
  );
}

export function planRacks(project: Project, rows: readonly TableRow[]): RackPlan {
  const errors = new Map<TableRow, Unread>();
  const rackOf = placeRows(project, rows, errors);
  const [added, gateways, assumptions]: [NewRack[], GatewayChange[], string[]] = [[], [], []];
  const check = rackChecker(project);

  function gatewayOf(
    rack: string | undefined,
    network: Network,
    members: readonly TableRow[],
  ): string | undefined {
    const what = `gateway of the ${segmentName(network.name, rack)}`;
    // A stray one is the fault of its own row alone.
    const fitting = (row: TableRow): string | undefined => {
      const { gateway } = cellsOn(row, columnNetwork(network));
      const address = parseAddress(gateway);
      if (!gateway || contains(network.subnet, address) || isLinkLocal(address ?? 0n)) return gateway;
      const where = `${segmentName(network.name, rack)}, ${formatCidr(network.subnet)}`;
      if (!errors.has(row)) errors.set(row, error(`The gateway ${quoted(gateway)} is not on the ${where}.`));
      return undefined;
    };
    return agreed(members, fitting, what, errors);
  }

  function changeGateways(rack: string | undefined, rows: readonly TableRow[]): void {
    for (const network of networksOf(project, rack)) {
      // A row with an address of another subnet is refused for that, and its gateway says nothing of this one.
      const members = rows.filter((row) => {
        const { address } = cellsOn(row, columnNetwork(network));
        return address === undefined || contains(network.subnet, address);
      });
      // An export repeats the model's own gateway, which may be a wrong one with a finding of its own.
      const isSame = (row: TableRow): boolean =>
        [undefined, network.gateway].includes(cellsOn(row, columnNetwork(network)).gateway);
      const asked = members.every(isSame) ? undefined : gatewayOf(rack, network, members);
      const inherits = gateways.some((each) => each.rack === undefined && each.network === network.name);
      const isNamed = members.some((row) => cellsOn(row, columnNetwork(network)).gateway);
      const kept = inherits && isNamed ? network.gateway : undefined;
      const gateway = asked === undefined ? kept : requireGateway(project, network, asked);
      if (gateway !== undefined) gateways.push({ rack, network: network.name, gateway });
    }
  }

  function addRack(name: string, members: readonly TableRow[]): void {
    refuseIf(rackNameProblem(name));
    const assumed: string[] = [];
    const segments = networksOf(project).flatMap((network) => {
      const cells = new Map(members.map((row) => [row, cellsOn(row, columnNetwork(network))]));
      const statedIn = (row: TableRow): string | undefined => {
        const subnet = cells.get(row)?.subnet;
        return subnet && formatCidr(subnet);
      };
      const stated = agreed(members, statedIn, segmentName(network.name, name), errors);
      const subnet =
        [...cells.values()].find((each) => each.subnet)?.subnet ??
        likelySubnet(project, network, [...cells.values()]);
      if (!subnet) return [];
      let gateway = gatewayOf(name, { ...network, subnet }, members);
      const isNew = !segmentsOf(project).some((each) => formatCidr(each.subnet) === formatCidr(subnet));
      const { first, last } = hostRange(subnet);
      if (isNew && !stated) assumed.push(`the ${network.name} subnet ${formatCidr(subnet)}`);
      if (isNew && !gateway) {
        gateway = formatAddress([...cells.values()].some(({ address }) => address === first) ? last : first);
        assumed.push(`the gateway ${gateway}`);
      }
      return [[network.name, { subnet: formatCidr(subnet), gateway }] as const];
    });
    const rack = { name, segments: Object.fromEntries(segments) };
    check(rack);
    added.push(rack);
    if (assumed.length > 0) assumptions.push(`rack ${name} takes ${assumed.join(' and ')}`);
  }

  const rackFor = (row: TableRow): string | undefined => {
    const rack = rackOf.get(row);
    return rack === undefined ? project.findNode(row.hostname)?.rack : (rack ?? undefined);
  };
  // The cluster's own gateways come first, since racks inherit them.
  const byRack = [...groupBy(rows, rackFor)].sort(
    ([a], [b]) => Number(b === undefined) - Number(a === undefined),
  );
  for (const [rack, members] of byRack) {
    try {
      if (rack === undefined || project.racks.includes(rack)) changeGateways(rack, members);
      else addRack(rack, members);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const reason = rack === undefined ? refusal.message : `Rack ${rack}: ${refusal.message}`;
      for (const row of members) if (!errors.has(row)) errors.set(row, error(reason));
    }
  }
  const notes = assumptions.length > 0 ? [`The table does not say, so ${assumptions.join('; ')}.`] : [];
  return { rackOf, added, gateways, errors, notes };
}
