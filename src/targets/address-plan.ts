import { Refusal } from '../edit/outcome';
import { type Address, formatAddress } from '../net/address';
import { freeAddresses } from '../net/ranges';
import { addressAtOffset, formatCidr, hostRange, overlaps, parseCidr, type Subnet } from '../net/subnet';
import { ipv6Side } from '../project/network-names';
import { type ClusterOptions, rangeOptions } from './cluster-options';

export function optionSubnet(range: string): Subnet {
  const subnet = parseCidr(range);
  if (!subnet) throw new Refusal(`${range} is not a range such as 10.20.0.0/24.`);
  return subnet;
}

/** The hosts' networks by name. */
function hostNetworks(options: ClusterOptions): [string, Subnet][] {
  const names = options.layout === 'single-nic' ? (['control'] as const) : (['control', 'deploy'] as const);
  return names.flatMap((name) =>
    rangeOptions(options, `${name}Network`).map((option, index): [string, Subnet] => [
      index === 0 ? name : ipv6Side(name),
      optionSubnet(options[option]),
    ]),
  );
}

/** Hands out the hosts' addresses: each at its usual place in the network, or at the next free one. */
export class AddressPlan {
  readonly networks: readonly [string, Subnet][];
  readonly #taken: Set<Address>;

  constructor(options: ClusterOptions, reserved: readonly Address[]) {
    this.networks = hostNetworks(options);
    this.#taken = new Set(reserved);
  }

  take(subnet: Subnet, offset: number): string {
    const address = freeAddresses(hostRange(subnet), this.#taken, addressAtOffset(subnet, offset)).next()
      .value;
    if (address === undefined) throw new Refusal(`${formatCidr(subnet)} has no free address left.`);
    this.#taken.add(address);
    return formatAddress(address);
  }

  /** An address on each network, by the network's name. */
  takeOnEach(offset: number): Record<string, string> {
    return Object.fromEntries(this.networks.map(([name, subnet]) => [name, this.take(subnet, offset)]));
  }
}

/** One more than there are ranges, and each in a /8 of its own, so one is always free. */
const bridgeAddresses = ['172.31.255.1/24', '192.168.255.1/24', '10.255.255.1/24', '100.127.255.1/24'];
const lastBridgeAddress = '198.19.255.1/24';

export function dockerBridge(options: ClusterOptions): string {
  const taken = [
    ...hostNetworks(options).map(([, subnet]) => subnet),
    ...[options.podRange, options.serviceRange].map(optionSubnet),
  ];
  const isFree = (bridge: string): boolean => !taken.some((range) => overlaps(range, optionSubnet(bridge)));
  return bridgeAddresses.find(isFree) ?? lastBridgeAddress;
}
