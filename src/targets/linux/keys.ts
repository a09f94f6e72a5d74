import {
  address,
  anything,
  choice,
  closed,
  domain,
  flag,
  hostname,
  integer,
  type Keys,
  list,
  mac,
  mtu,
  named,
  netmask,
  open,
  text,
  unread,
} from '../../spec/key';

/** In the order of the numbers that the kernel gives them. */
export const bondModes = [
  'balance-rr',
  'active-backup',
  'balance-xor',
  'broadcast',
  '802.3ad',
  'balance-tlb',
  'balance-alb',
];

function passedOn(names: string, help: (name: string) => string): Keys {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, anything(help(name))]));
}

const commands: Keys = Object.fromEntries(
  Object.entries({
    pre_up: 'before the interface comes up',
    up: 'as the interface comes up',
    post_up: 'after the interface has come up',
    pre_down: 'before the interface goes down',
    down: 'as the interface goes down',
    post_down: 'after the interface has gone down',
  }).map(([stage, when]) => [`${stage}_cmds`, list(`Shell commands to run ${when}.`, text('A command.'))]),
);

const nameserver = address('A nameserver’s address.');

const route = closed('A route through this interface.', {
  address: address('The network that the route leads to.'),
  netmask: netmask('That network’s netmask.'),
  gateway: address('The next hop, on one of the node’s networks.'),
  metric: unread(integer('The formula does not pass a route’s metric on.')),
});

const networkInterface = closed('A network interface.', {
  enabled: flag('Brings the interface up at boot.'),
  managed: flag('Lets Salt configure the interface.', { default: true }),
  name: text('The device’s name on the node, where it differs from this entry’s key.'),
  type: choice('The kind of interface.', [
    ...['eth', 'bond', 'slave', 'vlan', 'bridge', 'alias', 'clone', 'ipsec', 'dialup', 'pppoe', 'source'],
    ...['ovs_bridge', 'ovs_port', 'ovs_bond', 'dpdk_ovs_bridge', 'dpdk_ovs_port', 'dpdk_ovs_bond'],
  ]),
  proto: choice('How it gets an address: static when one is set, else dhcp. manual gives it none.', [
    ...['static', 'dhcp', 'manual', 'loopback', 'bootp', 'tunnel', 'ppp', 'wvdial', 'ipv4ll', 'none'],
  ]),
  address: address('The interface’s address.'),
  netmask: netmask('The netmask of its network, such as 255.255.255.0.'),
  gateway: address('The default gateway. Set it on one interface only.'),
  network: address('The network’s own address.'),
  broadcast: address('The network’s broadcast address.'),
  metric: integer('The cost of this interface’s default route.'),
  mtu: mtu('The largest packet in bytes: 1500 as a rule, 9000 for jumbo frames.', { default: 1500 }),
  hwaddr: mac('The MAC address to give the interface, in quotes.'),
  name_servers: list('Nameservers to use while this interface is up.', nameserver),
  'dns-search': anything('Search domains to use while this interface is up.'),
  route: named('Static routes through this interface, by name.', route),
  use_interfaces: list(
    'The devices that this one is built on, by their names on the node.',
    text('A device.'),
  ),
  require_interfaces: list('Devices that Salt must configure first.', text('A device.')),
  master: text('The bond that this NIC belongs to.'),
  slaves: text('The bond’s NICs, separated by spaces.'),
  mode: anything('How the bond uses its NICs: active-backup for failover, 802.3ad for LACP.', {
    choices: bondModes,
  }),
  miimon: integer('The milliseconds between two checks of the bond’s links.'),
  updelay: integer('The milliseconds that a link must be up before the bond uses it.'),
  downdelay: integer('The milliseconds that a link must be down before the bond drops it.'),
  lacp_rate: anything('How often LACP packets are asked for: slow or fast.'),
  'hashing-algorithm': text('How the bond spreads traffic, such as layer3+4.'),
  arp_ip_target: list('Addresses that the bond probes to test its links.', address('An address to probe.')),
  primary: text('The NIC that an active-backup bond prefers.'),
  stp: anything('Turns the spanning tree protocol of a bridge on or off.'),
  maxwait: integer('The seconds to wait for a bridge’s ports.'),
  noifupdown: flag('Writes the settings without restarting the interface.'),
  ipflush_onchange: flag('Drops the old addresses when the settings change.'),
  restart_on_ipflush: flag('Restarts the interface after its addresses are dropped.'),
  wireless: open('The wireless network to join.'),
  ...commands,
  ...passedOn('lacp-rate ad_select', (name) => `The bond’s ${name} option.`),
  ...passedOn(
    'gro gso lro rx tx sg tso ufo hardware-dma-ring-rx',
    (name) => `The NIC’s ${name} setting, for ethtool.`,
  ),
  ...passedOn('enable_ipv6 ipv6proto ipv6ipaddr ipv6gateway ipv6netmask', () => 'Part of the IPv6 settings.'),
  ...passedOn(
    `bridge bond driver pci n_rxq pmd_rxq_affinity peer port_type tag ovs_bridge ovs_bridge_type ovs_options
    ovs_port_type ovs_ports use_ovs_ports`,
    () => 'Read for Open vSwitch and DPDK interfaces.',
  ),
});

export const linuxNetworkKeys = closed('The node’s own networking.', {
  enabled: flag('Lets Salt manage the node’s networking.'),
  hostname: hostname('The name that the node gives itself.'),
  fqdn: domain('The node’s fully qualified name.'),
  interface: named('The network interfaces, by name.', networkInterface),
  resolv: closed('The contents of /etc/resolv.conf.', {
    dns: list('The nameservers. Lists add up across classes, and only the first three are used.', nameserver),
    search: list('Domains to try for a name that has none.', domain('A search domain.')),
    domain: domain('The local domain.'),
    options: list('Resolver options, such as timeout:2.', text('An option.')),
  }),
  host: named(
    'Entries for /etc/hosts.',
    closed('An entry of /etc/hosts.', {
      address: address('The address that the names stand for.'),
      names: list('The names of that address.', domain('A name.')),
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
