import { parseAddress } from '../../net/address';
import { contains, formatCidr, parseCidr } from '../../net/subnet';
import type { HostSpec } from '../../spec/node-spec';

/** The part of no_proxy that any node has: itself, every segment of its networks, and its domain. */
export function siteHosts({ statedSubnets, segments, addresses, domain }: HostSpec): string[] {
  const stated = [...[...segments.values()].flat(), ...statedSubnets.values()].map(({ value }) => value);
  const subnets = [...stated, ...addresses.flatMap(({ subnet }) => subnet ?? [])].map(formatCidr);
  return [...new Set(['localhost', '127.0.0.1', '::1', ...subnets, ...(domain ? [`.${domain.value}`] : [])])];
}

/** Whether a list such as no_proxy covers a name or an address, as Go reads it. */
export function isDirect(host: string, list: readonly string[]): boolean {
  const address = parseAddress(host);
  return list.some((entry) => {
    const range = parseCidr(entry);
    if (range) return contains(range, address);
    return entry === '*' || entry === host || host.endsWith(entry.replace(/^\*?\.?/, '.'));
  });
}

/** Without its port, and an IPv6 address without its brackets. Empty where the text holds no URL. */
export function hostOfUrl(text: string): string {
  const [, bracketed, plain] = /:\/\/(?:\[([^\]]*)\]|([^\s:/]*))/.exec(text) ?? [];
  return (bracketed ?? plain ?? '').toLowerCase();
}
