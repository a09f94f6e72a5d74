import {
  type Address,
  type AddressFamily,
  bitsOf,
  bothFamilies,
  dottedNetmask,
  familyOf,
  formatAddress,
  parseAddress,
  prefixOf,
} from './address';

/** Both ends are included. */
export interface AddressRange {
  readonly first: Address;
  readonly last: Address;
}

/** `first` is the network's own address and, in IPv4, `last` is the broadcast address. */
export interface Subnet extends AddressRange {
  readonly prefix: number;
}

export interface Cidr extends Subnet {
  /** As written. It differs from `first` where host bits are set, as in Docker's `bip`. */
  readonly address: Address;
}

export function subnetAround(address: Address, prefix: number): Subnet {
  const hostBits = (1n << BigInt(bitsOf[familyOf(address)] - prefix)) - 1n;
  return { first: address & ~hostBits, last: address | hostBits, prefix };
}

/** The subnet that an address most likely lies in, where nothing tells: a /24 or a /64. */
export function usualSubnet(address: Address): Subnet {
  return subnetAround(address, familyOf(address) === 4 ? 24 : 64);
}

/** Reads `10.0.0.0/24` or `fd00::/64`. */
export function parseCidr(text: string | undefined, families = bothFamilies): Cidr | undefined {
  const [, addressText, prefix] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text ?? '') ?? [];
  const address = parseAddress(addressText, families);
  if (address === undefined || Number(prefix) > bitsOf[familyOf(address)]) return undefined;
  return { address, ...subnetAround(address, Number(prefix)) };
}

/** The subnet of an address with this netmask, which may be a prefix length and in IPv6 must be. */
export function subnetOf(address: Address | undefined, netmask = ''): Subnet | undefined {
  if (address === undefined) return undefined;
  const family = familyOf(address);
  const prefix = /^\d{1,3}$/.test(netmask) ? Number(netmask) : family === 4 ? prefixOf(netmask) : undefined;
  return prefix === undefined || prefix > bitsOf[family] ? undefined : subnetAround(address, prefix);
}

/** As a model holds it: `255.255.255.0`, or in IPv6 the prefix length. */
export function netmaskOf({ first, prefix }: Subnet): string | number {
  return familyOf(first) === 4 ? dottedNetmask(prefix) : prefix;
}

export function formatCidr(subnet: Subnet): string {
  return `${formatAddress(subnet.first)}/${subnet.prefix}`;
}

/** Exact for a subnet, and for any range of fewer than 2⁵³ addresses. */
export function sizeOf(range: AddressRange): number {
  return Number(range.last - range.first + 1n);
}

/** The longest prefix that has room for this many addresses. */
export function prefixFor(addresses: number, family: AddressFamily = 4): number {
  return bitsOf[family] - Math.ceil(Math.log2(Math.max(1, addresses)));
}

export function contains(range: AddressRange, address: Address | undefined): boolean {
  return (
    address !== undefined &&
    range.first <= address &&
    address <= range.last &&
    familyOf(range.first) === familyOf(address)
  );
}

export function overlaps(a: AddressRange, b: AddressRange): boolean {
  return contains(a, b.first) || contains(b, a.first);
}

/** An IPv6 host ends in the same digits as an IPv4 one: `.21` goes with `::21`. */
export function addressAtOffset({ first }: Subnet, offset: number): Address {
  return first + BigInt(familyOf(first) === 4 ? offset : `0x${offset}`);
}

/** The addresses that a host may take. A link between two, a /31 or a /127, keeps none back. */
export function hostRange(subnet: Subnet): AddressRange {
  if (sizeOf(subnet) <= 2) return subnet;
  return { first: subnet.first + 1n, last: familyOf(subnet.first) === 4 ? subnet.last - 1n : subnet.last };
}
