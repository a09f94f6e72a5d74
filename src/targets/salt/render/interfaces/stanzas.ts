import type { PillarKey } from '../../../../spec/pillar-key';
import type { Line } from '../../../../spec/preview';
import { typeName } from '../../../../yaml/python';
import { vlanParent } from '../../../linux/read-interfaces';
import { bondOptions } from './bond-options';
import { type LinkState, offloads } from './link-state';
import { optionLine } from './option-line';
import {
  anyText,
  count,
  ipv4Address,
  ipv4Netmask,
  ipv6Address,
  ipv6Netmask,
  macAddress,
  onOrOff,
  type Reader,
  words,
} from './salt-values';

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
    typeKey.fail('bad-value', `is ${typeKey.text()}, and must be one of ${types.join(', ')}`);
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
