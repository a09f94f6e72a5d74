import type { NodeTraits } from '../../edit/traits/node-traits';
import { type Address, familyOf, parseAddress, usualSpelling } from '../../net/address';
import { contains, parseCidr, prefixFor, sizeOf, type Subnet, subnetAround } from '../../net/subnet';
import { baseNetwork, ipv6Side } from '../../project/network-names';
import type { Network } from '../../spec/cluster-spec';
import { headerOf } from './columns';
import type { TableRow } from './table';

/** A network's name among a table's columns, where IPv6 is told apart also when it is the only family. */
export function columnNetwork({ name, subnet }: Network): string {
  return familyOf(subnet.first) === 6 ? ipv6Side(baseNetwork(name)) : name;
}

/** What a row says of one network. */
export interface NetworkCells {
  /** Without its prefix. It may be no address at all. */
  readonly text?: string;
  readonly address?: Address;
  /** The subnet that the address's prefix states. */
  readonly subnet?: Subnet;
  readonly gateway?: string;
}

export function cellsOn({ values }: TableRow, network: string): NetworkCells {
  const cell = values[headerOf(network)] || undefined;
  const cidr = parseCidr(cell);
  const text = cell && usualSpelling(cidr ? cell.replace(/\/\d+$/, '') : cell);
  const gateway = values[headerOf(network, 'gateway')]?.replace(/\/\d+$/, '');
  return {
    text,
    address: parseAddress(text),
    // A /32 tells nothing of the network.
    subnet: cidr && sizeOf(cidr) > 1 ? subnetAround(cidr.first, cidr.prefix) : undefined,
    gateway: gateway ? usualSpelling(gateway) : undefined,
  };
}

/** Addresses that need more than a /16, and more than their number does, are taken for a mistake. */
const widestGuess = 16;

/** The smallest subnet from a /24 up, or the /64, that holds two addresses and has room for `needed`. */
export function subnetSpanning(lowest: Address, highest: Address, needed = 0): Subnet | undefined {
  const isIpv4 = familyOf(lowest) === 4;
  const longest = isIpv4 ? Math.min(24, prefixFor(needed)) : 64;
  for (let prefix = longest; prefix >= (isIpv4 ? Math.min(widestGuess, longest) : 64); prefix--) {
    const subnet = subnetAround(lowest, prefix);
    if (contains(subnet, highest)) return subnet;
  }
  return undefined;
}

/** A MAC address as Linux writes it, from the ways of Windows and of switches. */
function usualMac(text: string): string {
  const digits = text.replace(/[:.\s-]/g, '');
  return /^[\da-f]{12}$/.test(digits) ? digits.replace(/..(?!$)/g, '$&:') : digits && text;
}

/** Those for which the table has a column. */
export function traitsIn({ values: { mac, labels, taints } }: TableRow): Partial<NodeTraits> {
  const items = (cell: string): string[] =>
    cell
      .split(/[,;\n]/)
      .map((item) => item.trim().replace(/\s*([=:])\s*/g, '$1'))
      .filter(Boolean);
  return {
    ...(mac !== undefined && { mac: usualMac(mac) }),
    ...(labels !== undefined && { labels: items(labels) }),
    ...(taints !== undefined && { taints: items(taints) }),
  };
}
