import {
  address,
  allWith,
  anything,
  choice,
  closed,
  domain,
  flag,
  hostname,
  integer,
  type Keys,
  list,
  named,
  open,
  text,
  unread,
} from '../../../spec/key';
import {
  addressingKeys,
  bondKeys,
  hostEntryKeys,
  identityKeys,
  resolverKeys,
  routeKeys,
  upAtBoot,
} from '../../linux/keys';
import { deviceOwner } from '../network/device-agents';

function passedOn(names: string, help: (name: string) => string): Keys {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, anything(help(name))]));
}

const commands: Keys = Object.fromEntries(
  Object.entries({
    up: 'as the interface comes up',
    post_up: 'after the interface has come up',
    pre_down: 'before the interface goes down',
    down: 'as the interface goes down',
    post_down: 'after the interface has gone down',
  }).map(([stage, when]) => [`${stage}_cmds`, list(`Shell commands to run ${when}.`, text('A command.'))]),
);

const route = closed('A route through this interface.', {
  ...routeKeys,
  metric: unread(integer('The formula does not pass a route’s metric on.')),
  table: unread(integer('The formula puts every route in the main table.')),
});

const openVswitch = (): string => 'Read for Open vSwitch and DPDK interfaces.';

const networkInterface = closed('A network interface.', {
  ...identityKeys,
  ...bondKeys,
  ...allWith(
    { goesWith: 'device' },
    {
      type: choice('The kind of interface.', [
        ...['eth', 'bond', 'slave', 'vlan', 'bridge', 'alias', 'clone', 'ipsec', 'dialup', 'pppoe', 'source'],
        ...['ovs_bridge', 'ovs_port', 'ovs_bond', 'dpdk_ovs_bridge', 'dpdk_ovs_port', 'dpdk_ovs_bond'],
      ]),
      arp_ip_target: list(
        'Addresses that the bond probes to test its links. Only balance-rr and balance-xor need them.',
        address('An address to probe.'),
        {
          label: 'ARP targets',
          noun: 'ARP target',
          maxItems: 16,
          shownWhen: { type: ['bond'] },
          requiredWhen: { mode: ['balance-rr', 'balance-xor'] },
        },
      ),
      maxwait: integer('The seconds to wait for a bridge’s ports.'),
      ...passedOn('lacp-rate ad_select', (name) => `The bond’s ${name} option.`),
    },
  ),
  ...addressingKeys,
  proto: {
    ...addressingKeys.proto,
    choices: ['static', 'dhcp', 'manual', 'loopback', 'bootp', 'tunnel', 'ppp', 'wvdial', 'ipv4ll', 'none'],
  },
  ...allWith(
    { goesWith: 'address' },
    {
      route: named('Static routes through this interface, by name.', route),
      network: address('The network’s own address.'),
      broadcast: address('The network’s broadcast address.'),
      'dns-search': anything('Search domains to use while this interface is up.'),
      ...passedOn(
        'enable_ipv6 ipv6proto ipv6ipaddr ipv6gateway ipv6netmask',
        () => 'Part of the IPv6 settings.',
      ),
    },
  ),
  mac: unread(text('The formula cannot find a NIC by its MAC address.')),
  ...commands,
  pre_up_cmds: list(
    'Shell commands to run before the interface comes up. Salt up to 3000 writes them, and 3006 drops them.',
    text('A command.'),
    { label: 'Pre-up commands', noun: 'command', format: 'command' },
  ),
  enabled: upAtBoot,
  managed: flag('Lets Salt configure the interface.', { default: true }),
  require_interfaces: list('Devices that Salt must configure first.', text('A device.'), { namesDevice: {} }),
  noifupdown: flag('Writes the settings without restarting the interface.'),
  ipflush_onchange: flag('Drops the old addresses when the settings change.'),
  restart_on_ipflush: flag('Restarts the interface after its addresses are dropped.'),
  wireless: open('The wireless network to join.'),
  ...passedOn(
    'gro gso lro rx tx sg tso ufo hardware-dma-ring-rx',
    (name) => `The NIC’s ${name} setting, for ethtool.`,
  ),
  ...allWith(
    { namesDevice: {} },
    passedOn('bridge bond peer ovs_bridge ovs_ports use_ovs_ports', openVswitch),
  ),
  ...passedOn(
    'driver pci n_rxq pmd_rxq_affinity port_type tag ovs_bridge_type ovs_options ovs_port_type',
    openVswitch,
  ),
});

export const linuxNetworkKeys = closed('The node’s own networking.', {
  enabled: flag('Lets Salt manage the node’s networking.'),
  hostname: hostname('The name that the node gives itself.'),
  fqdn: domain('The node’s fully qualified name.'),
  interface: {
    ...named('The network interfaces, by name.', networkInterface),
    byName: (name) => {
      const ownedBy = deviceOwner(name);
      return ownedBy && { ...networkInterface, ownedBy };
    },
  },
  resolv: closed('The nodes’ own /etc/resolv.conf.', {
    ...resolverKeys,
    domain: domain('The local domain.'),
    options: list('Resolver options, such as timeout:2.', text('An option.'), {
      label: 'Resolver options',
      noun: 'option',
      format: 'resolverOption',
      suggestions: ['ndots:5', 'timeout:2', 'attempts:2', 'rotate'],
    }),
  }),
  host: named(
    'Entries for /etc/hosts.',
    closed('An entry of /etc/hosts.', {
      ...hostEntryKeys,
      grain: flag('Shares the entry with the other nodes, through the Salt mine.'),
    }),
  ),
  purge_hosts: flag('Removes the entries of /etc/hosts that the model does not list.'),
  mine_dns_records: flag('Adds the entries that other nodes share to /etc/hosts.', { default: false }),
  bridge: text('Installs the packages for bridges: openvswitch, or any other word.', { default: 'none' }),
  noifupdown: flag('Writes the settings of all interfaces without restarting them.'),
  concat_iface_files: list('Files to append to another interfaces file.'),
  remove_iface_files: list('Interfaces files to delete.'),
  interface_params: list('The keys of an interface that are passed to Salt as they are.'),
  tap_custom_txqueuelen: integer('The queue length of tap devices.'),
  dhclient: open('The DHCP client.'),
  dpdk: open('DPDK.'),
  openvswitch: open('Open vSwitch.'),
  systemd: open('Files for systemd-networkd.'),
  proxy: open('A proxy for the whole system.'),
  network_manager: anything('Set disable under it to stop NetworkManager.'),
  ...passedOn('pkgs bridge_pkgs ovs_pkgs dpdk_pkgs', () => 'Packages to install in place of the usual ones.'),
  ...passedOn('hostname_file dhclient_config', () => 'A path to use in place of the usual one.'),
  ovs_nowait: flag('Does not wait for Open vSwitch to apply each change.'),
});
