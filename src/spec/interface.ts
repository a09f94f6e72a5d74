import { type Address, familyOf } from '../net/address';
import { type Cidr, contains, type Subnet } from '../net/subnet';
import type { Path, Value } from '../yaml/value';
import type { Sourced } from './sourced';

/** The name of a device that an interface is built on. */
export interface LowerDevice extends Sourced<string> {
  /** `member` of a bond, `parent` of a VLAN, or `used`, as a bridge's port is. */
  readonly tie: 'member' | 'parent' | 'used';
}

export interface Route {
  readonly name: string;
  readonly destination?: Sourced<Cidr>;
  readonly gateway?: Sourced<Address>;
  readonly table?: string;
}

/** An interface's address in one family. */
export interface Addressing {
  readonly address?: Sourced<Address>;
  /** Its path is the netmask's. */
  readonly subnet?: Sourced<Subnet>;
  /** The address and prefix length for display, even where they are malformed. */
  readonly addressText?: string;
  /** The default gateway. */
  readonly gateway?: Sourced<Address>;
}

/** A network device that the model describes. What is unset or malformed is undefined. */
export interface Interface extends Addressing {
  /** Its entry's key. */
  readonly key: string;
  readonly path: Path;
  /** The entry as it is in the pillar, for the target's own use. */
  readonly settings: Value;
  /** The device's name on the node, which need not be the key. */
  readonly name: string;
  /** The key that gives the name, or else the entry. */
  readonly namePath: Path;
  /** Such as `eth`, `slave`, `bond`, `vlan` or `bridge`. */
  readonly type?: string;
  readonly isEnabled: boolean;
  /** `static`, `dhcp` or `manual`, with the default filled in. */
  readonly proto: string;
  /** It may get an address that the model does not tell. */
  readonly isDynamic: boolean;
  /** The second address of a dual-stack interface. */
  readonly ipv6?: Addressing;
  readonly routes: readonly Route[];
  readonly mtu?: Sourced<number>;
  readonly bondMode?: string;
  readonly lower: readonly LowerDevice[];
  /** The bonds and bridges that its own entry says it is part of. */
  readonly partOf: readonly string[];
}

export function addressingsOf(device: Interface): Addressing[] {
  return device.ipv6 ? [device, device.ipv6] : [device];
}

/** The addressing in the family of an address, and else the first. */
export function addressingFor(device: Interface, address: Address): Addressing {
  const isAlike = (each: Addressing): unknown =>
    each.address && familyOf(each.address.value) === familyOf(address);
  return device.ipv6 && !isAlike(device) && isAlike(device.ipv6) ? device.ipv6 : device;
}

const mainTable = '254';

/** The routes that traffic takes unless a rule sends it to another table. */
export function mainRoutes(devices: readonly Interface[]): Route[] {
  return devices.flatMap(({ isEnabled, routes }) =>
    isEnabled ? routes.filter(({ table = mainTable }) => table === mainTable) : [],
  );
}

/** The first interface whose network holds an address. */
export function interfaceReaching(interfaces: readonly Interface[], address: Address): Interface | undefined {
  return interfaces.find((device) =>
    addressingsOf(device).some(({ subnet }) => subnet && contains(subnet.value, address)),
  );
}

/** Whether a device has the default route of an address's family, and no other device may have one. */
export function isOnlyWayOut(devices: readonly Interface[], device: Interface, address: Address): boolean {
  const leadsOut = (each: Interface): boolean =>
    addressingsOf(each).some(({ gateway }) => gateway && familyOf(gateway.value) === familyOf(address));
  return (
    leadsOut(device) &&
    !devices.some((each) => each !== device && each.isEnabled && (each.isDynamic || leadsOut(each)))
  );
}
