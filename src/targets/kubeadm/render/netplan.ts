import { type Address, familyOf, formatAddress, parseAddress } from '../../../net/address';
import { formatCidr } from '../../../net/subnet';
import { addressingsOf, type Interface, type Route } from '../../../spec/interface';
import type { SegmentRoutes } from '../../../spec/node-spec';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import type { Sourced } from '../../../spec/sourced';
import { textOf } from '../../../yaml/plain';
import { bondModes } from '../../linux/keys';
import { readInterfaces } from '../../linux/read-interfaces';
import { readSegmentRoutes } from '../../linux/read-segments';
import { podRoutes } from './bgp';
import { yamlFile } from './node-file';
import { nodePaths } from './paths';
import { asText, isGiven, itemsIn, matching, type Reading } from './reading';
import { type Members, overlay, type Tree, unlessEmpty } from './tree';

/** The device that holds the node's address in the cluster. */
export function nodeDevice(reading: Reading): Interface | undefined {
  const own = parseAddress(textOf(reading.key('kubeadm:node:address').value));
  return readInterfaces(reading.pillar).find(
    ({ address, isEnabled }) => isEnabled && address && address.value === own,
  );
}

const count = (key: PillarKey): PillarKey => matching(key, /^\d{1,9}$/, 'a whole number');

const bondMode = (key: PillarKey): PillarKey =>
  matching(key, new RegExp(`^(${bondModes.join('|')})$`), `one of ${bondModes.join(', ')}`);

function need(key: PillarKey, fact: unknown, what: string): void {
  if (key.required() !== null && !fact) key.fail(`is not ${what}`);
  else if (key.value === null) key.expected(what);
}

const isIpv6 = (address?: Sourced<Address>): boolean => !!address && familyOf(address.value) === 6;

function routeOf({ name, destination, gateway }: Route, entry: PillarKey): Tree {
  const route = entry.at('route', name);
  if (!destination) route.fail('needs a network’s address and its netmask');
  if (isGiven(route.at('gateway'))) need(route.at('gateway'), gateway, 'an address');
  if (destination && gateway && familyOf(destination.value.first) !== familyOf(gateway.value))
    route.at('gateway').fail('is not of the same family as the route’s destination');
  return {
    to: route.at('address').withValue(destination ? formatCidr(destination.value) : ''),
    via: route.at('gateway'),
    scope: gateway ? undefined : 'link',
    metric: count(route.at('metric')),
    table: count(route.at('table')),
  };
}

function segmentRoutes(device: Interface, entry: PillarKey, across: readonly SegmentRoutes[]): Tree[] {
  return across
    .filter(({ gateway }) => gateway.owner.key === device.key)
    .flatMap(({ gateway, destinations }) => {
      const via = entry.other(formatAddress(gateway.value), gateway.path);
      return destinations.map(({ value, path }) => ({ to: entry.other(formatCidr(value), path), via }));
    });
}

/** The rules that send traffic to the tables of an interface's routes. */
function routingPolicy({ routes }: Interface, entry: PillarKey): Tree[] {
  const rules = routes.flatMap(({ name }) => {
    const [from, table] = [entry.at('route', name, 'from'), entry.at('route', name, 'table')];
    if (!isGiven(from)) return [];
    if (!isGiven(table)) from.fail('needs a table beside it');
    return [[`${from.text()} ${table.text()}`, { from, table }] as const];
  });
  return [...new Map(rules).values()];
}

function addressing(
  device: Interface,
  entry: PillarKey,
  all: readonly Interface[],
  derivedRoutes: readonly Tree[],
): Members {
  const { proto } = device;
  if (!['static', 'dhcp', 'manual'].includes(proto)) entry.at('proto').fail('must be static, dhcp or manual');
  const addresses: Tree[] = [];
  const usual: Tree[] = [];
  for (const each of addressingsOf(device)) {
    const isSecond = each !== device;
    const at = (name: string): PillarKey => entry.at(isSecond ? `${name}6` : name);
    if (isSecond ? proto !== 'manual' && isGiven(at('address')) : proto === 'static') {
      need(
        at('address'),
        each.address && (!isSecond || isIpv6(each.address)),
        isSecond ? 'an IPv6 address' : 'an address',
      );
      need(
        at('netmask'),
        each.subnet ?? !each.address,
        isIpv6(each.address) ? 'a prefix length' : 'a netmask',
      );
      addresses.push(at('address').withValue(each.addressText ?? ''));
    }
    if (isGiven(at('gateway'))) need(at('gateway'), each.gateway, 'an address');
    if (each.gateway) usual.push({ to: 'default', via: at('gateway'), metric: count(entry.at('metric')) });
  }
  const everyAddressing = all.filter(({ isEnabled }) => isEnabled).flatMap(addressingsOf);
  const usesIpv6 = everyAddressing.some(({ address }) => isIpv6(address));
  return {
    dhcp4: entry.at('proto').withValue(proto === 'dhcp'),
    dhcp6: proto === 'dhcp' && usesIpv6 && !device.ipv6 ? entry.at('proto').withValue(true) : undefined,
    // Where the model gives the router, an advertisement must not add another, or further addresses.
    'accept-ra':
      proto === 'static' && everyAddressing.some(({ gateway }) => isIpv6(gateway)) ? false : undefined,
    'link-local': proto === 'manual' ? [] : undefined,
    addresses: unlessEmpty(addresses),
    routes: unlessEmpty([...usual, ...device.routes.map((route) => routeOf(route, entry)), ...derivedRoutes]),
    'routing-policy': unlessEmpty(routingPolicy(device, entry)),
  };
}

const macAddress = (key: PillarKey): PillarKey =>
  matching(key, /^([\da-f]{2}:){5}[\da-f]{2}$/i, 'a MAC address in quotes');

function nic({ name, namePath }: Interface, entry: PillarKey): Members {
  if (!isGiven(entry.at('mac'))) return {};
  return { match: { macaddress: macAddress(entry.at('mac')) }, 'set-name': entry.other(name, namePath) };
}

const lowerNames = ({ lower }: Interface, entry: PillarKey): PillarKey[] => [
  ...new Map(lower.map(({ value, path }) => [value, entry.other(value, path)])).values(),
];

function bond(device: Interface, entry: PillarKey, all: readonly Interface[]): Members {
  const mode = entry.at('mode');
  const targets = unlessEmpty(itemsIn(entry.at('arp_ip_target')));
  const joined = all.filter(
    ({ name, partOf }) => partOf.includes(device.name) && !device.lower.some(({ value }) => value === name),
  );
  const primary = entry.at('primary');
  if (
    isGiven(primary) &&
    !lowerNames(device, entry).some(({ value }) => value === primary.value) &&
    !joined.some(({ name }) => name === primary.value)
  )
    primary.fail(`is not a NIC of ${device.name}`);
  return {
    interfaces: [...lowerNames(device, entry), ...joined.map(({ name }) => name)],
    parameters: {
      mode: bondMode(
        typeof mode.value === 'number' ? mode.withValue(bondModes[mode.value] ?? mode.value) : asText(mode),
      ),
      // Without a monitor, a bond never notices that a link is down.
      'mii-monitor-interval': targets ? undefined : overlay(100, count(entry.at('miimon'))),
      'arp-interval': targets && 1000,
      'arp-ip-targets': targets,
      'lacp-rate': entry.at('lacp_rate'),
      'transmit-hash-policy': entry.at('hashing-algorithm'),
      primary,
      'up-delay': count(entry.at('updelay')),
      'down-delay': count(entry.at('downdelay')),
    },
  };
}

function vlan(device: Interface, entry: PillarKey): Members {
  const name = entry.other(device.name, device.namePath);
  const [, parent, id] = /^(.+)\.(\d+)$/.exec(device.name) ?? [];
  if (!parent) name.fail('is a VLAN, whose name must end in a dot and its id');
  return { id: name.withValue(Number(id ?? 0)), link: name.withValue(parent ?? '') };
}

function bridge(device: Interface, entry: PillarKey): Members {
  const stp = entry.at('stp');
  const isOn = /^(true|on|yes|1)$/i.test(textOf(stp.value) ?? '');
  return { interfaces: lowerNames(device, entry), parameters: { stp: stp.withValue(isOn) } };
}

type Section = [
  name: string,
  own: (device: Interface, entry: PillarKey, all: readonly Interface[]) => Members,
];

const ethernets: Section = ['ethernets', nic];
const sections = new Map<string | undefined, Section>([
  ['eth', ethernets],
  ['slave', ethernets],
  ['bond', ['bonds', bond]],
  ['vlan', ['vlans', vlan]],
  ['bridge', ['bridges', bridge]],
]);

export function renderNetplan(reading: Reading): Preview[] {
  const all = readInterfaces(reading.pillar).filter(({ settings }) => settings !== null);
  if (all.length === 0) return [];
  // systemd-resolved asks each link's servers, so the node's own go on the link that leads out.
  const resolving = all.find(({ gateway, isEnabled }) => gateway && isEnabled) ?? nodeDevice(reading);
  const across = readSegmentRoutes(reading.pillar);
  const network = new Map([...sections.values()].map(([name]) => [name, new Map<string, Tree>()]));
  for (const device of all) {
    const entry = reading.key('linux').other(device.settings, device.path);
    const [section, own] = sections.get(device.type ?? 'eth') ?? [];
    if (!section || !own) {
      entry.at('type').fail('must be eth, slave, bond, vlan or bridge');
      continue;
    }
    const shared = (name: string): PillarKey[] =>
      device.key === resolving?.key ? itemsIn(reading.key(`linux:network:resolv:${name}`)) : [];
    const servers = [...itemsIn(entry.at('name_servers')), ...shared('dns')];
    network.get(section)?.set(device.name, {
      ...own(device, entry, all),
      'activation-mode': device.isEnabled ? undefined : entry.at('enabled').withValue('manual'),
      mtu: count(entry.at('mtu')),
      macaddress: macAddress(entry.at('hwaddr')),
      ...addressing(device, entry, all, [
        ...segmentRoutes(device, entry, across),
        ...podRoutes(reading, device.name),
      ]),
      nameservers: unlessEmpty({ addresses: unlessEmpty(servers), search: unlessEmpty(shared('search')) }),
    });
  }
  const owners = new Map<string, string>();
  for (const { name, lower } of all.filter(({ type }) => type === 'bond' || type === 'bridge')) {
    for (const { value, path } of lower) {
      const owner = owners.get(value) ?? name;
      owners.set(value, owner);
      if (owner !== name)
        reading.key('linux').other(value, path).fail(`has ${value}, which is part of ${owner} already`);
    }
  }
  // netplan wants every device that another is built on to be defined.
  for (const { value } of all.flatMap(({ lower }) => lower)) {
    if (!all.some(({ name }) => name === value)) network.get('ethernets')?.set(value, { dhcp4: false });
  }
  const devices = [...network].map(
    ([name, members]) => [name, unlessEmpty(Object.fromEntries(members))] as const,
  );
  return [
    yamlFile(nodePaths.netplan, reading, {
      network: { version: 2, renderer: 'networkd', ...Object.fromEntries(devices) },
    }),
  ];
}
