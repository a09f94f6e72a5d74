import type { PillarKey } from '../../../../spec/pillar-key';
import { stateValue } from '../state-value';

/** What the formula asks of Salt for one interface. */
export interface LinkState {
  readonly name: string;
  readonly key: PillarKey;
  /** By the name of Salt's argument. Each is the pillar key that it came from. */
  readonly settings: ReadonlyMap<string, PillarKey>;
  /** The names of a bridge's ports, whose settings it inherits. */
  readonly ports: readonly PillarKey[];
  /** The names of the interfaces that Salt sets up first. */
  readonly requires: readonly PillarKey[];
}

export const offloads = ['gro', 'gso', 'lro', 'rx', 'sg', 'tso', 'tx', 'ufo'];

export const commandKeys = ['pre_up', 'up', 'post_up', 'pre_down', 'down', 'post_down'].map(
  (moment) => `${moment}_cmds`,
);

/** These reach Salt under their own names, and only when they are true to Python. */
// prettier-ignore
const passedWhenTrue = new Set([
  'gateway', 'mtu', 'hwaddr', 'network', 'broadcast', 'dns-search', 'master', 'maxwait', 'stp', 'mode',
  'miimon', 'downdelay', 'updelay', 'lacp_rate', 'ad_select', 'hashing-algorithm', 'arp_ip_target', 'primary',
  ...offloads, ...commandKeys,
]);

export function readLinkState(name: string, link: PillarKey): LinkState {
  const settings = new Map<string, PillarKey>();
  const pass = (setting: string, key = link.at(setting)): void => void settings.set(setting, stateValue(key));
  const type = link.at('type').value;

  pass('enabled');
  pass('type');
  const hasAddress = link.at('address').isSet;
  pass('proto', link.optional('proto', hasAddress ? 'static' : 'dhcp'));
  if (hasAddress) {
    pass('address');
    pass('netmask');
  }
  if (link.at('enable_ipv6').isSet) {
    pass('enable_ipv6');
    if (link.at('ipv6ipaddr').isSet) {
      pass('ipv6proto', link.optional('ipv6proto', 'static'));
      pass('ipv6address', link.at('ipv6ipaddr'));
      pass('ipv6gateway');
      pass('ipv6netmask');
    }
  }
  for (const setting of ['name_servers', 'metric']) if (link.at(setting).isSet) pass(setting);
  if (link.at('wireless').isSet && link.at('wireless', 'security').text() === 'wpa') {
    pass('wpa-ssid', link.at('wireless', 'essid'));
    pass('wpa-psk', link.at('wireless', 'key'));
  }
  for (const setting of link.mapping().keys()) {
    if (typeof setting === 'string' && passedWhenTrue.has(setting) && link.at(setting).isTrue())
      pass(setting);
  }
  if (type === 'slave') pass('master');
  if (type === 'bond') {
    pass('slaves');
    pass('mode');
  }
  if (type !== 'bridge') return { name, key: link, settings, ports: [], requires: requiredLinks(link) };

  const members = link.at('use_interfaces');
  const ports = members.items();
  const portNames = [...ports, ...link.optional('use_ovs_ports', []).items()].map((port) => port.text());
  if (members.isSet && portNames.length === 0) members.fail('is empty, and a bridge needs a port');
  pass('ports', members.withValue(portNames.join(' ')));
  requiredLinks(link);
  return { name, key: link, settings, ports, requires: ports };
}

function requiredLinks(link: PillarKey): PillarKey[] {
  const key = link.at('require_interfaces');
  if (!key.isSet) return [];
  const names = key.items();
  if (names.length === 0 && !link.optional('use_ovs_ports').isTrue()) {
    key.fail('is empty, and Salt refuses an empty list of requisites');
  }
  return names;
}

export function linkNamed(links: readonly LinkState[], key: PillarKey): LinkState | undefined {
  const wanted = key.text();
  return links.find(({ name }) => name === wanted);
}
