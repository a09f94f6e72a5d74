import type { PillarKey } from '../../../../spec/pillar-key';
import type { Line } from '../../../../spec/preview';
import { typeName } from '../../../../yaml/python';
import { isList } from '../../../../yaml/value';
import { vlanParent } from '../../../linux/read-interfaces';
import { type LinkState, offloads } from './link-state';
import {
  anyText,
  count,
  integerOf,
  ipv4Address,
  ipv4Netmask,
  ipv6Address,
  ipv6Netmask,
  macAddress,
  onOrOff,
  type Reader,
  words,
} from './salt-values';

const help: Record<string, string> = {
  address: 'The interface’s address.',
  netmask: 'The size of the network that it is on.',
  gateway: 'The default gateway. A node should have one.',
  metric: 'The cost of the default route: the lowest wins.',
  mtu: 'The largest packet, in bytes.',
  hwaddress: 'The MAC address to use.',
  'dns-nameservers': 'Nameservers to add while the interface is up.',
  'vlan-raw-device': 'The interface that carries the VLAN. Salt takes it from the name.',
  'wpa-ssid': 'The wireless network.',
  'wpa-psk': 'The wireless network’s key.',
  'bond-master': 'The bond that the interface belongs to.',
  'bond-slaves': 'The interfaces that make up the bond.',
  'bond-mode': 'How the bond uses its members, by the kernel’s number for the mode.',
  'bond-miimon': 'Milliseconds between checks of the links.',
  'bond-downdelay': 'Milliseconds before a failed link is dropped.',
  'bond-updelay': 'Milliseconds before a restored link is used again.',
  'bond-lacp_rate': 'How often LACP packets are asked for: 0 is slow and 1 is fast.',
  'bond-ad_select': 'How the active aggregator is chosen.',
  'bond-xmit_hash_policy': 'Which headers decide the link that a packet takes.',
  'bond-use_carrier': 'Whether the driver’s carrier signal tells if a link is up.',
  'bond-primary': 'The member that is preferred while it works.',
  'bond-arp_ip_target': 'The addresses that are probed to tell if a link is up.',
  'bond-arp_interval': 'Milliseconds between those probes.',
  bridge_ports: 'The interfaces that the bridge joins.',
  bridge_stp: 'Whether the bridge runs the spanning tree protocol.',
};

/** One indented option of a stanza, or none where it has no value. */
function optionLine(name: string, value: string | undefined, key?: PillarKey): Line[] {
  if (value === undefined) return [];
  const text = `    ${name} ${value}`;
  return [{ text, help: help[name] ?? 'Turns one of the NIC’s offloads on or off.', key, value }];
}

const timers = ['downdelay', 'miimon', 'updelay'];

/** What Salt looks at in each mode, in the order of the kernel's numbers for them. */
const modes: [name: string, options: string[]][] = [
  ['balance-rr', ['arp_interval', 'arp_ip_target']],
  ['active-backup', [...timers, 'primary']],
  ['balance-xor', ['arp_interval', 'arp_ip_target', 'xmit_hash_policy']],
  ['broadcast', [...timers, 'use_carrier']],
  ['802.3ad', [...timers, 'ad_select', 'lacp_rate', 'use_carrier', 'xmit_hash_policy']],
  ['balance-tlb', [...timers, 'primary', 'use_carrier']],
  ['balance-alb', [...timers, 'primary', 'use_carrier']],
];

const defaults: Record<string, string> = {
  ad_select: '0',
  arp_interval: '250',
  downdelay: '200',
  lacp_rate: '0',
  miimon: '100',
  updelay: '0',
  use_carrier: 'on',
};

const hashPolicies = ['layer2', 'layer2+3', 'layer3+4'];

function bondOptions({ key: link, settings }: LinkState): Line[] {
  const mode = settings.get('mode') ?? link.at('mode');
  const number = modes.findIndex(([name], index) => mode.value === name || mode.value === String(index));
  const options = modes[number]?.[1];
  if (!options) {
    const names = modes.map(([name]) => name).join(', ');
    mode.fail(`is ${mode.text()}, and Salt takes a bond’s mode only by name: ${names}`);
    return [];
  }
  return [...options, 'mode', 'slaves'].sort().flatMap((option) => {
    if (option === 'mode') return optionLine('bond-mode', String(number), mode);
    const key = settings.get(option === 'xmit_hash_policy' ? 'hashing-algorithm' : option);
    if (key) return optionLine(`bond-${option}`, optionValue(option, key), key);
    if (option === 'arp_ip_target') link.at(option).fail(`is not set, and ${mode.text()} needs it`);
    return optionLine(`bond-${option}`, defaults[option]);
  });
}

function optionValue(option: string, key: PillarKey): string | undefined {
  const { value } = key;
  if (option === 'arp_ip_target') {
    const isTargets = isList(value) && value.length <= 16 && value.every((item) => typeof item === 'string');
    if (isTargets) return value.join(',');
    key.expected('a list of up to 16 addresses');
  } else if (option === 'xmit_hash_policy') {
    if (!hashPolicies.includes(key.text())) key.fail(`must be one of ${hashPolicies.join(', ')}`);
  } else if (option === 'lacp_rate' && (value === 'fast' || value === 'slow')) {
    return value === 'fast' ? '1' : '0';
  } else if (option in defaults && integerOf(key) === undefined) {
    key.expected('a number');
  }
  return words(key);
}

const types = ['eth', 'bond', 'bridge', 'slave', 'vlan'];
const ipv4Methods = ['bootp', 'dhcp', 'static', 'manual', 'loopback', 'ppp'];
const ipv6Methods = ['auto', 'loopback', 'static', 'manual', 'dhcp', 'v4tunnel', '6to4'];

/** An interface's `iface` stanzas. An error on one of its keys means that Salt writes none. */
export function stanzas(link: LinkState): Line[] {
  const { name, settings } = link;
  const typeKey = settings.get('type') ?? link.key.at('type');
  const type = typeKey.text().toLowerCase();
  const companion = { slave: 'master', bond: 'slaves', bridge: 'ports' }[type];
  if (!types.includes(type) || (companion && !settings.has(companion))) {
    typeKey.fail(`is ${typeKey.text()}, and must be one of ${types.join(', ')}`);
    return [];
  }

  const option = (optionName: string, read: Reader, setting = optionName): Line[] => {
    const key = settings.get(setting);
    return key ? optionLine(optionName, read(key), key) : [];
  };
  const opening = [
    ...option('hwaddress', macAddress, 'hwaddr'),
    ...(type === 'vlan' ? optionLine('vlan-raw-device', vlanParent(name), link.key) : []),
  ];
  const closing = [
    ...option('mtu', count),
    ...(type === 'slave' ? option('bond-master', anyText, 'master') : []),
    ...option('dns-nameservers', words, 'name_servers'),
    ...option('wpa-psk', anyText),
    ...option('wpa-ssid', anyText),
    ...(type === 'bridge'
      ? [
          ...option('bridge_maxwait', maxWait, 'maxwait'),
          ...option('bridge_ports', words, 'ports'),
          ...option('bridge_stp', onOrOff, 'stp'),
        ]
      : offloads.flatMap((offload) => option(`offload-${offload}`, onOrOff, offload))),
    ...(type === 'bond' ? bondOptions(link) : []),
  ];
  const stanza = (family: string, method: PillarKey | undefined, known: string[], own: Line[]): Line[] => {
    if (!method || !known.includes(method.text())) return [];
    const help = 'How the interface gets its address: static, dhcp, or manual for none.';
    return [
      { text: `iface ${name} ${family} ${method.text()}`, help, key: method },
      ...opening,
      ...own,
      ...closing,
    ];
  };

  const proto = settings.get('proto');
  const ipv4 = stanza('inet', type === 'slave' ? proto?.withValue('manual') : proto, ipv4Methods, [
    ...option('address', ipv4Address),
    ...option('netmask', ipv4Netmask),
    ...option('metric', count),
    ...option('gateway', ipv4Address),
  ]);
  if (!settings.has('ipv6proto')) return ipv4;
  const ownPrefix = option('netmask', ipv6Netmask, 'ipv6netmask');
  const ipv6 = stanza('inet6', settings.get('ipv6proto'), ipv6Methods, [
    ...option('address', ipv6Address, 'ipv6address'),
    ...(ownPrefix.length > 0 ? ownPrefix : option('netmask', ipv6Netmask)),
    ...option('gateway', ipv6Address, 'ipv6gateway'),
  ]);
  return settings.get('enable_ipv6')?.value === false ? ipv4 : [...ipv4, ...ipv6];
}

/** Salt insists on a number here, and then writes no line for one. */
const maxWait: Reader = (key) => {
  if (!['integer', 'boolean'].includes(typeName(key.required()))) key.expected('a whole number');
  return undefined;
};
