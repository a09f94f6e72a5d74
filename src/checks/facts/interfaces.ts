import { type Address, parseAddress, prefixOf } from '../../net/address';
import { type Subnet, subnetAround } from '../../net/subnet';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isList, type Path, type Value } from '../../yaml/value';

export interface Interface {
  /** The device's name on the node, which need not be the entry's key. */
  readonly name: string;
  readonly key: string;
  readonly path: Path;
  readonly settings: Value;
  readonly type: string | undefined;
  readonly isEnabled: boolean;
  readonly address: Address | undefined;
  readonly subnet: Subnet | undefined;
  /** It may get an address that the model does not tell. */
  readonly isDynamic: boolean;
}

/** A device that an interface is built on, with the key that names it. */
export interface Lower {
  readonly name: string;
  readonly path: Path;
}

export const interfacesPath = ['linux', 'network', 'interface'] as const;

const mostKept = 100_000;
const addresses = new Map<string, Address>();

/** Kept, because a node's address stands at a dozen keys and is the same in the next check. */
export function addressOf(value: Value | undefined): Address | undefined {
  if (typeof value !== 'string') return undefined;
  const known = addresses.get(value);
  const address = known ?? parseAddress(value);
  if (addresses.size >= mostKept) addresses.clear();
  if (known === undefined && address !== undefined) addresses.set(value, address);
  return address;
}

const prefixes = new Map<string, number>();

/** Kept, because every node asks about the same few, and there are only 33. */
export function prefixOfNetmask(value: Value | undefined): number | undefined {
  if (typeof value === 'number') return value >= 0 && value <= 32 ? value : undefined;
  if (typeof value !== 'string') return undefined;
  if (/^\d\d?$/.test(value)) return prefixOfNetmask(Number(value));
  const prefix = prefixes.get(value) ?? prefixOf(value);
  if (prefix !== undefined) prefixes.set(value, prefix);
  return prefix;
}

export function readInterfaces(pillar: Value): Interface[] {
  return entriesOf(dig(pillar, ...interfacesPath)).map(([key, settings]) => {
    const written = dig(settings, 'address');
    const address = addressOf(written);
    const prefix = prefixOfNetmask(dig(settings, 'netmask'));
    const proto = dig(settings, 'proto') ?? (written === undefined ? 'dhcp' : 'static');
    return {
      name: textOf(dig(settings, 'name')) ?? key,
      key,
      path: [...interfacesPath, key],
      settings,
      type: textOf(dig(settings, 'type')),
      isEnabled: dig(settings, 'enabled') !== false,
      address,
      subnet: address === undefined || prefix === undefined ? undefined : subnetAround(address, prefix),
      isDynamic: proto === 'dhcp' || dig(settings, 'managed') === false,
    };
  });
}

export function namePath({ name, key, path }: Interface): Path {
  return name === key ? path : [...path, 'name'];
}

export function lowerDevices({ settings, path, type, name, key }: Interface): Lower[] {
  const used = dig(settings, 'use_interfaces');
  const slaves = type === 'bond' ? (textOf(dig(settings, 'slaves'))?.match(/\S+/g) ?? []) : [];
  const raw = type === 'vlan' ? /^(.+)\.\d+$/.exec(name)?.[1] : undefined;
  return [
    ...(isList(used) ? used : []).map((item, index) => ({
      name: textOf(item) ?? '',
      path: [...path, 'use_interfaces', index],
    })),
    ...slaves.map((slave) => ({ name: slave, path: [...path, 'slaves'] })),
    ...(raw ? [{ name: raw, path: name === key ? path : [...path, 'name'] }] : []),
  ];
}

/**
 * Whether a device that the model leaves out may be there all the same. Models often leave the first
 * NIC, from which the node boots, to the provisioning system.
 */
export function mayBeProvisioned(name: string, interfaces: readonly Interface[]): boolean {
  const split = (device: string): string[] => /^(e[a-z\d]*?)(\d+)$/.exec(device)?.slice(1) ?? [];
  const [family, number] = split(name);
  const precedes = ([other, its]: string[]): boolean => other === family && Number(number) < Number(its);
  return (
    name === 'lo' ||
    interfaces.length === 0 ||
    (family !== undefined && interfaces.some((each) => precedes(split(each.name))))
  );
}
