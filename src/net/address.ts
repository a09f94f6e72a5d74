import ipaddr from 'ipaddr.js';

/**
 * An address of either family as an integer, so that addresses compare and count. IPv4 lies where
 * IPv6 maps it, in ::ffff:0:0/96, so a range of one family never meets one of the other.
 */
export type Address = bigint;
export type AddressFamily = 4 | 6;

export const bothFamilies: readonly AddressFamily[] = [4, 6];
export const bitsOf = { 4: 32, 6: 128 } as const;

const [firstIpv4, lastIpv4] = [0xffff_0000_0000n, 0xffff_ffff_ffffn];
// `10.1`, `0x0a.0.0.1` and `010.0.0.1` mean different things to different programs.
const octet = /25[0-5]|(?:2[0-4]|1\d|[1-9])?\d/.source;
const fourOctets = new RegExp(`^(?:(?:${octet})\\.){3}(?:${octet})$`);
const [dot, zero] = [46, 48];

export function familyOf(address: Address): AddressFamily {
  return address >= firstIpv4 && address <= lastIpv4 ? 4 : 6;
}

/** Undefined for a text that is no address of these families. A zone, as in `fe80::1%eth0`, is refused. */
export function parseAddress(text: string | undefined, families = bothFamilies): Address | undefined {
  if (text && fourOctets.test(text)) {
    let [sum, last] = [0xffff, 0];
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === dot) sum = sum * 256 + last;
      last = code === dot ? 0 : last * 10 + code - zero;
    }
    return families.includes(4) ? BigInt(sum * 256 + last) : undefined;
  }
  if (!families.includes(6) || !text?.includes(':') || text.includes('%') || !ipaddr.IPv6.isValid(text))
    return undefined;
  const address = ipaddr.IPv6.parse(text).parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
  return familyOf(address) === 6 ? address : undefined;
}

export function isAddress(text: string, families = bothFamilies): boolean {
  return parseAddress(text, families) !== undefined;
}

export function formatAddress(address: Address): string {
  if (familyOf(address) === 4) {
    const bits = Number(address & 0xffff_ffffn);
    return `${bits >>> 24}.${(bits >>> 16) & 255}.${(bits >>> 8) & 255}.${bits & 255}`;
  }
  const parts = Array.from({ length: 8 }, (_, index) =>
    Number((address >> BigInt(112 - 16 * index)) & 0xffffn),
  );
  return new ipaddr.IPv6(parts).toRFC5952String();
}

/** An IPv6 address has many spellings, of which this gives the usual one. Any other text stays. */
export function usualSpelling(text: string): string {
  const address = text.includes(':') ? parseAddress(text) : undefined;
  return address === undefined ? text : formatAddress(address);
}

/** Finds what may be an address of either family in a longer text. Parse a match to be sure. */
export const addressPattern =
  /(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)|(?<![\w:])(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}(?![\w:])/gi;

/** As a URL has them: an IPv6 address stands in brackets. */
export function hostAndPort(host: string, port: string | number): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

/** For sorting. */
export function compareAddresses(a: Address, b: Address): number {
  return Number(a - b);
}

/** 24 gives `255.255.255.0`. */
export function dottedNetmask(prefix: number): string {
  return ipaddr.IPv4.subnetMaskFromPrefixLength(prefix).toString();
}

const prefixByNetmask = new Map(Array.from({ length: 33 }, (_, prefix) => [dottedNetmask(prefix), prefix]));

/** `255.255.255.0` gives 24. Undefined where the text is no netmask. */
export function prefixOf(netmask: string | undefined): number | undefined {
  return prefixByNetmask.get(netmask ?? '');
}
