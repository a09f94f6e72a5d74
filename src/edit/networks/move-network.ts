import {
  type Address,
  addressPattern,
  compareAddresses,
  familyOf,
  formatAddress,
  parseAddress,
} from '../../net/address';
import { addressesIn, formatRanges, parseRanges } from '../../net/ranges';
import {
  contains,
  formatCidr,
  hostRange,
  netmaskOf,
  parseCidr,
  type Subnet,
  subnetOf,
} from '../../net/subnet';
import { ownClassFile } from '../../project/class-names';
import { clusterSpecOf } from '../../project/cluster-spec';
import { addressParam, networkParam } from '../../project/network-names';
import { addressesOf } from '../../project/node-addresses';
import { networkIn, segmentName } from '../../project/segments';
import { declarationsPath } from '../../project/storage/declarations';
import type { Network } from '../../spec/cluster-spec';
import type { NodeSpec } from '../../spec/node-spec';
import { roleKey, wholeCluster } from '../../spec/setting';
import { textOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { writeField } from '../fields/write-field';
import { realNodes } from '../nodes/allocate';
import { addressChain } from '../nodes/node-params';
import { syncNodeFiles } from '../nodes/sync-node-files';
import { Refusal } from '../outcome';
import { apiAddressOf, originOf, ownSources, paramReference, placeOf, walk } from '../sources';
import { carryOver, type NetworkArgs, samePlace } from './add-network';
import { listSegments } from './list-segments';
import { requireNetwork, requireRange } from './require-range';

interface Text {
  readonly file: string;
  readonly path: Path;
  readonly value: string;
  readonly parent: Value | undefined;
}

const hostAddress = new RegExp(`(?:${addressPattern.source})(?!/)`, addressPattern.flags);

function textsIn(draft: Draft): Text[] {
  const texts: Text[] = [];
  // Kubernetes' own ranges stay, even where they overlap the network by mistake.
  const inner = draft.project.target.innerKeys.address;
  for (const { file, parameters } of ownSources(draft.project)) {
    walk(parameters, [], (value, path) => {
      const isPrefixLength = typeof value === 'number' && /netmask6?$/.test(String(path.at(-1)));
      if (!(typeof value === 'string' || isPrefixLength) || inner.test(path.join(':'))) return;
      texts.push({
        file,
        path: ['parameters', ...path],
        value: String(value),
        parent: dig(parameters, ...path.slice(0, -1)),
      });
    });
  }
  return texts;
}

function rewriter(
  { name, subnet: from }: Network,
  to: Subnet,
  moves: ReadonlyMap<Address, Address>,
  pools: NodeSpec['pools'],
  rackFiles: { readonly own?: string; readonly all: readonly string[] },
): (text: Text) => string | number {
  const move = (text: string): string => {
    const moved = moves.get(parseAddress(text) ?? -1n);
    return moved === undefined ? text : formatAddress(moved);
  };
  const shift = (address: Address): Address => samePlace(to, from, address);
  return ({ file, path, value, parent }) => {
    const key = String(path.at(-1));
    const [address, netmask] = ['address', 'netmask'].map((each) =>
      textOf(dig(parent, key.endsWith('6') ? `${each}6` : each)),
    );
    // What is said of the network in general holds for the subnet of the class that says it.
    const isItsClass = rackFiles.own ? file === rackFiles.own : !rackFiles.all.includes(file);
    const isOnIt =
      (isItsClass && address === paramReference(addressParam(name))) || contains(from, parseAddress(address));
    const isWhole = isOnIt && subnetOf(from.first, netmask)?.prefix === from.prefix;
    const isLiteral = !value.includes('${');
    const block = parseCidr(value);
    if (block?.address === from.first && block.prefix === from.prefix) return formatCidr(to);
    if (parseAddress(value) === from.first && (isWhole || key === networkParam(name, 'subnet')))
      return formatAddress(to.first);
    if (
      isLiteral &&
      ((isItsClass && key === networkParam(name, 'netmask')) || (/^netmask6?$/.test(key) && isWhole))
    )
      return from.prefix === to.prefix ? value : netmaskOf(to);
    const isPool = pools.some((pool) => pool.value.first === block?.first && pool.value.last === block.last);
    if (block && isPool && contains(from, block.first) && contains(to, shift(block.last)))
      return formatCidr({ ...block, first: shift(block.first) });
    const ranges = path.at(-2) === 'ip_ranges' ? parseRanges(value) : undefined;
    if (ranges?.every((range) => contains(from, range.first) && contains(from, range.last))) {
      // A repeat's range keeps its room to grow, as far as the new subnet has it.
      const moved = [...addressesIn(ranges)].map((each) => moves.get(each) ?? shift(each));
      return formatRanges(
        [...new Set(moved)].filter((each) => contains(hostRange(to), each)).map(formatAddress),
      );
    }
    return value.replace(hostAddress, move).replace(/^(\d+\.\d+\.\d+)(?=\.<<)/, (start) => {
      const first = parseAddress(`${start}.0`) ?? -1n;
      return contains(from, first) ? formatAddress(shift(first)).replace(/\.\d+$/, '') : start;
    });
  };
}

const mostListed = 20;

/** Asks about the addresses that cannot keep their place, each by the name of what has it. */
function askAboutDisplaced(
  draft: Draft,
  displaced: readonly (readonly [Address, Address])[],
  holderOf: (address: Address) => string,
): void {
  for (const [old, moved] of displaced.slice(0, mostListed)) {
    const change = `${formatAddress(old)} becomes ${formatAddress(moved)}`;
    draft.ask(`${holderOf(old)} cannot keep its place: ${change}.`);
  }
  if (displaced.length > mostListed) draft.ask(`Nor can ${displaced.length - mostListed} more addresses.`);
}

function refuseIfLeftBehind(draft: Draft, name: string, wanted: ReadonlyMap<string, string>): void {
  const { project } = draft;
  for (const [hostname, address] of wanted) {
    const node = project.findNode(hostname);
    const declared = project.declarations.byHostname.get(hostname);
    if ((declared?.params.get(addressParam(name)) ?? (node && addressesOf(project, node)[name])) === address)
      continue;
    const { before } = draft;
    const key = before.declarations.byHostname.get(hostname)?.repeat?.key;
    const old = before.findNode(hostname);
    const origin =
      key && before.master
        ? originOf(before, before.master, [...declarationsPath, key, 'repeat', 'count'])
        : old && addressChain(before, old, name).at(-1);
    throw new Refusal(
      `The ${name} address of ${hostname} is put together in a way that the editor cannot move to this subnet. Change it by hand first.`,
      placeOf(origin || undefined),
    );
  }
}

/** Moves a network, or a rack's own segment of it, to another subnet. Each address keeps its place, and one that cannot is asked about. */
export const moveNetwork: Change<NetworkArgs & { readonly rack?: string }> = (draft, args) => {
  const { project } = draft;
  const { name, rack } = args;
  const network = requireNetwork(project, rack, name);
  const to = requireRange(project, segmentName(name, rack), args.subnet, 1, [familyOf(network.subnet.first)]);
  const texts = textsIn(draft);
  const isOnIt = (address: Address): boolean => contains(hostRange(network.subnet), address);

  const nodes = realNodes(project).flatMap((node) => {
    const address = parseAddress(addressesOf(project, node)[name]);
    return address !== undefined && isOnIt(address) ? [[node.hostname, address] as const] : [];
  });
  const written = texts
    .filter(({ path }) => path.at(-2) !== 'ip_ranges')
    .flatMap(({ value }) => value.match(hostAddress) ?? [])
    .flatMap((text) => parseAddress(text) ?? []);
  const old = [...new Set([...nodes.map(([, address]) => address), ...written.filter(isOnIt)])].sort(
    compareAddresses,
  );
  const moved = carryOver(old, network.subnet, to);
  const moves = new Map(old.map((address, index) => [address, moved[index] ?? address]));

  const fileOf = (each: string): string => ownClassFile(project.cluster ?? '', 'racks', each);
  const rackFiles = { own: rack && fileOf(rack), all: project.racks.map(fileOf) };
  const rewrite = rewriter(network, to, moves, clusterSpecOf(project).pools, rackFiles);
  for (const text of texts) {
    const value = rewrite(text);
    if (value !== text.value) draft.edit(text.file, { set: text.path, value });
  }
  refuseIfLeftBehind(
    draft,
    name,
    new Map(nodes.map(([hostname, address]) => [hostname, formatAddress(moves.get(address) ?? address)])),
  );
  syncNodeFiles(draft);
  // A network on DHCP may have its size written nowhere.
  if (networkIn(draft.project, rack, name)?.subnet.prefix !== to.prefix) {
    const netmask = roleKey('all', '_param', networkParam(name, 'netmask'));
    writeField(draft, rack ? { kind: 'rack', rack } : wholeCluster, [netmask], netmaskOf(to), {
      follow: false,
    });
  }
  if (project.racks.length > 0) listSegments(draft);
  project.target.followControlNodes(draft, { kind: 'update' });
  project.target.followNetwork?.(draft, project);
  const holderOf = (address: Address): string => {
    const text = formatAddress(address);
    if (text === network.gateway) return 'The gateway';
    const key = texts
      .find(({ value }) => value.match(hostAddress)?.includes(text))
      ?.path.slice(1)
      .join(':');
    const isVip = apiAddressOf(project) === address;
    return nodes.find(([, each]) => each === address)?.[0] ?? (isVip ? 'The VIP' : `The address in ${key}`);
  };
  const displaced = [...moves].filter(([from, moved]) => moved !== samePlace(to, network.subnet, from));
  // The gateway is the one that the model cannot move by itself, so it is never among those left unnamed.
  const isGateway = ([address]: readonly Address[]): number =>
    Number(address === parseAddress(network.gateway));
  askAboutDisplaced(
    draft,
    displaced.sort((a, b) => isGateway(b) - isGateway(a)),
    holderOf,
  );
  return `Move the ${name} network to ${formatCidr(to)}`;
};
