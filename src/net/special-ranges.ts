import { type Address, familyOf } from './address';
import { contains, parseCidr, type Subnet, subnetAround } from './subnet';

function rangesOf(...texts: string[]): Subnet[] {
  return texts.flatMap((text) => parseCidr(text) ?? []);
}

function inAnyOf(...texts: string[]): (address: Address) => boolean {
  const ranges = rangesOf(...texts);
  return (address) => ranges.some((range) => contains(range, address));
}

/** The unspecified address and loopback, which belong to every node. */
export const isLocal = inAnyOf('0.0.0.0/32', '127.0.0.0/8', '::/127');

/** Multicast, and the reserved rest of IPv4 above it. */
export const isMulticast = inAnyOf('224.0.0.0/3', 'ff00::/8');
export const isLoopback = inAnyOf('127.0.0.0/8', '::1/128');
/** An IPv6 router is often known by such an address, on whichever subnet it serves. */
export const isLinkLocal = inAnyOf('fe80::/10');
const isOfOneLink = inAnyOf('0.0.0.0/8', 'fe80::/10');

/** Not in "this network", loopback, multicast or the reserved rest. */
export function isForHosts(address: Address): boolean {
  return !isLocal(address) && !isOfOneLink(address) && !isMulticast(address);
}

const privateBlocks = rangesOf('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16');

/** Where to look for a free subnet near an address, so that a private one stays private. */
export function blockAround(address: Address): Subnet {
  const site = subnetAround(address, familyOf(address) === 4 ? 16 : 48);
  return privateBlocks.find((block) => contains(block, address)) ?? site;
}
