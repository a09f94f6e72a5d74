import type { PillarKey } from '../../../../spec/pillar-key';
import type { Line } from '../../../../spec/preview';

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
export function optionLine(name: string, value: string | undefined, key?: PillarKey): Line[] {
  if (value === undefined) return [];
  const text = `    ${name} ${value}`;
  return [{ text, help: help[name] ?? 'Turns one of the NIC’s offloads on or off.', key, value }];
}
