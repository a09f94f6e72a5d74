import { type Address, formatAddress, parseAddress, prefixOf } from './address';

/** Both ends are included. */
export interface AddressRange {
  readonly first: Address;
  readonly last: Address;
}

/** `first` is the network address, and `last` the broadcast address. */
export interface Subnet extends AddressRange {
  readonly prefix: number;
}

export interface Cidr extends Subnet {
  /** As written. It differs from `first` where host bits are set, as in Docker's `bip`. */
  readonly address: Address;
}

export function subnetAround(address: Address, prefix: number): Subnet {
  const size = 2 ** (32 - prefix);
  const first = address - (address % size);
  return { first, last: first + size - 1, prefix };
}

/** Reads `10.0.0.0/24`. */
export function parseCidr(text: string | undefined): Cidr | undefined {
  const [, addressText, prefixText] = /^([^/]+)\/(\d|[12]\d|3[0-2])$/.exec(text ?? '') ?? [];
  const address = parseAddress(addressText);
  return address === undefined ? undefined : { ...subnetAround(address, Number(prefixText)), address };
}

/** The subnet of an interface, from its address and netmask. */
export function subnetOf(address: string | undefined, netmask: string | undefined): Subnet | undefined {
  const parsed = parseAddress(address);
  const prefix = prefixOf(netmask);
  return parsed === undefined || prefix === undefined ? undefined : subnetAround(parsed, prefix);
}

export function formatCidr(subnet: Subnet): string {
  return `${formatAddress(subnet.first)}/${subnet.prefix}`;
}

export function sizeOf(range: AddressRange): number {
  return range.last - range.first + 1;
}

export function contains(range: AddressRange, address: Address): boolean {
  return range.first <= address && address <= range.last;
}

export function overlaps(a: AddressRange, b: AddressRange): boolean {
  return a.first <= b.last && b.first <= a.last;
}

/** The addresses that a host may take. A /31 and a /32 have no network or broadcast address. */
export function hostRange(subnet: Subnet): AddressRange {
  return subnet.prefix > 30 ? subnet : { first: subnet.first + 1, last: subnet.last - 1 };
}
