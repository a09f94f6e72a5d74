import ipaddr from 'ipaddr.js';

/** An IPv4 address as an unsigned integer, so that addresses compare and count. */
export type Address = number;

/** Four decimal parts only: `10.1`, `0x0a.0.0.1` and `010.0.0.1` mean different things to different programs. */
export function parseAddress(text: string | undefined): Address | undefined {
  if (text === undefined || !ipaddr.IPv4.isValidFourPartDecimal(text)) return undefined;
  return ipaddr.IPv4.parse(text).octets.reduce((sum, octet) => sum * 256 + octet, 0);
}

export function isAddress(text: string): boolean {
  return parseAddress(text) !== undefined;
}

export function formatAddress(address: Address): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.');
}

/** 24 gives `255.255.255.0`. */
export function netmaskOf(prefix: number): string {
  return ipaddr.IPv4.subnetMaskFromPrefixLength(prefix).toString();
}

/** `255.255.255.0` gives 24. Undefined where the text is no netmask. */
export function prefixOf(netmask: string | undefined): number | undefined {
  if (netmask === undefined || !isAddress(netmask)) return undefined;
  return ipaddr.IPv4.parse(netmask).prefixLengthFromSubnetMask() ?? undefined;
}
