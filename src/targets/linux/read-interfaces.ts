import { parseAddress, prefixOf } from '../../net/address';
import { subnetOf } from '../../net/subnet';
import type { Suffix } from '../../project/network-names';
import { byIdentity } from '../../spec/by-identity';
import type { Addressing, Interface, LowerDevice, Route } from '../../spec/interface';
import { isUnresolved, sourced, type Sourced } from '../../spec/sourced';
import { entriesOf, textOf } from '../../yaml/plain';
import { isTruthy, pythonStr } from '../../yaml/python';
import { readPlainScalar } from '../../yaml/scalar-tags';
import { dig, isList, type Path, type Value } from '../../yaml/value';

export const interfacesKey: Path = ['linux', 'network', 'interface'];

/** A prefix length, of either family, may stand in place of a netmask. */
export function prefixOfNetmask(value: Value | undefined): number | undefined {
  const text = textOf(value) ?? '';
  return /^\d{1,3}$/.test(text) && Number(text) <= 128 ? Number(text) : prefixOf(text);
}

/** Salt drops every number from the name, so `bond0.10.20` is on `bond0` and not on `bond0.10`. */
export function vlanParent(name: string): string {
  return name.replace(/\.\d*/g, '');
}

/** The formula prints the value into YAML, so `0` and the text `off` are false, and an empty one is true. */
function isEnabled(enabled: Value | undefined): boolean {
  if (typeof enabled === 'boolean') return enabled;
  return enabled === undefined || isTruthy(readPlainScalar(pythonStr(enabled)));
}

function lowerDevices(settings: Value, path: Path, parent: LowerDevice | undefined): LowerDevice[] {
  const slaves = textOf(dig(settings, 'type'))?.endsWith('bond') ? dig(settings, 'slaves') : undefined;
  const members = isList(slaves) ? slaves.map(pythonStr) : (textOf(slaves)?.match(/\S+/g) ?? []);
  const used = dig(settings, 'use_interfaces');
  return [
    ...(isList(used) ? used : []).map((item, index): LowerDevice => ({
      value: textOf(item) ?? '',
      path: [...path, 'use_interfaces', index],
      tie: 'used',
    })),
    ...members.map((value): LowerDevice => ({ value, path: [...path, 'slaves'], tie: 'member' })),
    ...(parent ? [parent] : []),
  ];
}

function readRoute(name: string, route: Value, path: Path): Route {
  const address = parseAddress(textOf(dig(route, 'address')));
  const subnet = subnetOf(address, textOf(dig(route, 'netmask')));
  return {
    name,
    destination: sourced(subnet && { address: address ?? subnet.first, ...subnet }, [...path, 'address']),
    gateway: sourced(parseAddress(textOf(dig(route, 'gateway'))), [...path, 'gateway']),
    table: textOf(dig(route, 'table')),
  };
}

/** By the mapping, which the nodes of a rack share, and then by the interface's key. */
const knownRoutes = byIdentity(() => new Map<string, Route[]>());

function readRoutes(entries: Value, key: string): Route[] {
  const known = knownRoutes(entries);
  const routes =
    known.get(key) ??
    entriesOf(entries).map(([id, route]) => readRoute(id, route, [...interfacesKey, key, 'route', id]));
  known.set(key, routes);
  return routes;
}

function readAddressing(settings: Value, path: Path, suffix: Suffix): Addressing {
  const text = (field: string): string | undefined => textOf(dig(settings, field + suffix));
  // A spread leaves room for 17 steps, and each node keeps these paths.
  const at = <T>(field: string, value: T | undefined): Sourced<T> | undefined =>
    value === undefined ? undefined : { value, path: path.concat([field + suffix]) };
  const [written, netmask] = [text('address'), text('netmask')];
  const address = parseAddress(written);
  return {
    address: at('address', address),
    subnet: at('netmask', subnetOf(address, netmask)),
    addressText: written && netmask ? `${written}/${prefixOfNetmask(netmask) ?? netmask}` : written,
    gateway: at('gateway', parseAddress(text('gateway'))),
  };
}

/** One entry under `linux:network:interface`. */
export function readInterface([key, settings]: readonly [string, Value]): Interface {
  const path = interfacesKey.concat([key]);
  const text = (field: string): string | undefined => textOf(dig(settings, field));
  const [name, type] = [text('name') ?? key, text('type')];
  const namePath = name === key ? path : [...path, 'name'];
  const proto = text('proto') ?? (dig(settings, 'address') === undefined ? 'dhcp' : 'static');
  const managed = dig(settings, 'managed');
  const parent: LowerDevice | undefined =
    type === 'vlan' && vlanParent(name) !== name
      ? { value: vlanParent(name), path: namePath, tie: 'parent' }
      : undefined;
  const { address, subnet, addressText, gateway } = readAddressing(settings, path, '');
  return {
    key,
    path,
    settings,
    name,
    namePath,
    type,
    isEnabled: isEnabled(dig(settings, 'enabled')),
    proto,
    isDynamic:
      proto === 'dhcp' || isUnresolved(text('address')) || (managed !== undefined && !isTruthy(managed)),
    address,
    subnet,
    addressText,
    gateway,
    ipv6: (text('address6') ?? text('gateway6')) ? readAddressing(settings, path, '6') : undefined,
    routes: readRoutes(dig(settings, 'route') ?? null, key),
    mtu: sourced(Number(text('mtu')) || undefined, [...path, 'mtu']),
    bondMode: text('mode'),
    lower: lowerDevices(settings, path, parent),
    partOf: ['master', 'bridge', 'ovs_bridge'].map(text).filter((owner) => owner !== undefined),
  };
}

const readEntries = byIdentity((entries) => entriesOf(entries).map(readInterface));

export function readInterfaces(pillar: Value | undefined): readonly Interface[] {
  return readEntries(dig(pillar, ...interfacesKey) ?? null);
}
