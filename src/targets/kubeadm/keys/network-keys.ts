import { address, allWith, cidr, closed, integer, list, mac, named, netmask } from '../../../spec/key';
import {
  addressingKeys,
  bondKeys,
  firstAddressKeys,
  hostEntryKeys,
  identityKeys,
  resolverKeys,
  routeKeys,
  upAtBoot,
} from '../../linux/keys';

// Only what reaches netplan, so that any other key is a finding.

const route = closed('A route through this interface.', {
  ...routeKeys,
  metric: integer('Of two routes to one destination, the one with the lower metric is used.', {
    label: 'Metric',
  }),
  table: integer('The routing table that holds it. Only traffic that is sent to a table uses its routes.', {
    label: 'Table',
    range: [1, 2 ** 31 - 1],
    placeholder: 'main',
  }),
  from: cidr('Sends all traffic from this subnet to that table.', { label: 'Table’s sources' }),
});

const dualStackKeys = allWith(
  { goesWith: 'address' },
  {
    address6: address('A second address, for a dual-stack network.', {
      label: 'IPv6 address',
      format: 'ipv6Address',
    }),
    netmask6: netmask('The prefix length of its IPv6 network, such as 64.', {
      label: 'IPv6 prefix length',
      required: true,
    }),
    gateway6: address('The default gateway for IPv6. Set it on one interface only.', {
      label: 'IPv6 gateway',
      format: 'ipv6Address',
    }),
  },
);

const networkInterface = closed('A network interface.', {
  ...identityKeys,
  mac: mac('Finds the NIC by its MAC address, whatever the system calls it, and gives it this name.', {
    label: 'MAC address',
    format: 'mac',
    goesWith: 'device',
    shownWhen: { type: ['eth', 'slave', ''] },
  }),
  ...bondKeys,
  arp_ip_target: list(
    'Addresses that the bond probes to test its links. Without them it watches each link’s carrier.',
    address('An address to probe.'),
    {
      label: 'ARP targets',
      noun: 'ARP target',
      maxItems: 16,
      goesWith: 'device',
      // The kernel has no ARP monitor in the other modes.
      shownWhen: { type: ['bond'], mode: ['balance-rr', 'active-backup', 'balance-xor', 'broadcast'] },
    },
  ),
  ...firstAddressKeys,
  ...dualStackKeys,
  ...addressingKeys,
  metric: integer('Where several interfaces have a gateway, the one with the lowest metric is used.', {
    label: 'Gateway metric',
    goesWith: 'address',
  }),
  route: named('Static routes through this interface, by name.', route, { goesWith: 'address' }),
  enabled: upAtBoot,
});

export const netplanKeys = closed('The node’s own networking.', {
  interface: named('The network interfaces, by name.', networkInterface),
  resolv: closed('How the nodes themselves look names up.', resolverKeys),
  host: named('Entries for /etc/hosts.', closed('An entry of /etc/hosts.', hostEntryKeys)),
});
