import { address, closed, integer, list, named } from '../../../spec/key';
import {
  addressingKeys,
  bondKeys,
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
});

const networkInterface = closed('A network interface.', {
  ...identityKeys,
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
  ...addressingKeys,
  metric: integer('Where several interfaces have a gateway, the one with the lowest metric is used.', {
    label: 'Gateway metric',
    goesWith: 'address',
  }),
  route: { ...named('Static routes through this interface, by name.', route), goesWith: 'address' },
  enabled: upAtBoot,
});

export const netplanKeys = closed('The node’s own networking.', {
  interface: named('The network interfaces, by name.', networkInterface),
  resolv: closed('How the nodes themselves look names up.', resolverKeys),
  host: named('Entries for /etc/hosts.', closed('An entry of /etc/hosts.', hostEntryKeys)),
});
