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
  mac,
  mtu,
  named,
  netmask,
  text,
} from '../../spec/key';

// The rows of `linux:network` that any target can have. A target makes its schema from these and its own, and
// the forms show the rows that they find there.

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

const nameserver = address('A nameserver’s address.');
const nameservers = { label: 'Nameservers', noun: 'nameserver', maxItems: 3 };

export const identityKeys = allWith(
  { goesWith: 'device' },
  {
    name: text('The device’s name on the node, where it differs from this entry’s key.'),
    type: choice('The kind of interface.', ['eth', 'bond', 'slave', 'vlan', 'bridge']),
    use_interfaces: list(
      'The devices that this one is built on, by their names on the node.',
      text('A device.'),
      { namesDevice: {} },
    ),
    master: text('The bond that this NIC belongs to.', { namesDevice: {} }),
    stp: anything('Turns the spanning tree protocol of a bridge on or off.'),
  },
);

export const bondKeys = allWith(
  { goesWith: 'device', shownWhen: { type: ['bond'] } },
  {
    slaves: text('The bond’s NICs, separated by spaces.', { namesDevice: {} }),
    mode: anything(
      'How the bond uses its NICs. active-backup needs nothing of the switch; 802.3ad is LACP.',
      {
        label: 'Mode',
        choices: bondModes,
        required: true,
      },
    ),
    lacp_rate: anything('How often LACP packets are asked for: slow or fast.', {
      label: 'LACP rate',
      choiceLabels: { slow: 'slow', fast: 'fast' },
      shownWhen: { type: ['bond'], mode: ['802.3ad'] },
    }),
    'hashing-algorithm': text(
      'Which headers decide the NIC that a packet takes. layer3+4 spreads traffic best.',
      {
        label: 'Hash policy',
        default: 'layer2',
        choiceLabels: {
          layer2: 'layer2 (MAC addresses)',
          'layer2+3': 'layer2+3 (MAC and IP addresses)',
          'layer3+4': 'layer3+4 (IP addresses and ports)',
        },
        shownWhen: { type: ['bond'], mode: ['802.3ad', 'balance-xor'] },
      },
    ),
    miimon: integer('The milliseconds between two checks of the bond’s links.'),
    updelay: integer('The milliseconds that a link must be up before the bond uses it.'),
    downdelay: integer('The milliseconds that a link must be down before the bond drops it.'),
    primary: text('The NIC that an active-backup bond prefers.', { namesDevice: {} }),
  },
);

export const routeKeys = {
  address: address('The network that the route leads to.', {
    label: 'Destination',
    fieldFormat: 'subnet',
    required: true,
  }),
  netmask: netmask('That network’s netmask.'),
  gateway: address('The next hop. Without one the destination is taken to be on the link.', {
    label: 'Gateway',
  }),
} satisfies Keys;

/** In a form, the rows of a second address follow these. */
export const firstAddressKeys = {
  proto: text('How it gets an address: static when one is set, else dhcp. manual gives it none.', {
    label: 'Addressing',
    choices: ['static', 'dhcp', 'manual'],
    choiceLabels: { static: 'Static', dhcp: 'DHCP', manual: 'Manual (no address)' },
    required: true,
    goesWith: 'device',
  }),
  ...allWith(
    { goesWith: 'address' },
    {
      address: address('The interface’s address.', { label: 'Address' }),
      netmask: netmask('The netmask of its network, such as 255.255.255.0, or its prefix length.', {
        label: 'Netmask',
        required: true,
      }),
      gateway: address('The default gateway. Set it on one interface only.', { label: 'Gateway' }),
    },
  ),
} satisfies Keys;

export const addressingKeys = {
  ...firstAddressKeys,
  metric: integer('The cost of this interface’s default route.', { goesWith: 'address' }),
  route: named(
    'Static routes through this interface, by name.',
    closed('A route through this interface.', routeKeys),
    { goesWith: 'address' },
  ),
  mtu: mtu('The largest packet in bytes: 1500 as a rule, 9000 for jumbo frames.', {
    label: 'MTU',
    default: 1500,
  }),
  name_servers: list('Nameservers to use while this interface is up.', nameserver, {
    ...nameservers,
    goesWith: 'address',
  }),
  hwaddr: mac('The MAC address to give the interface, in quotes.'),
} satisfies Keys;

export const upAtBoot = flag('Brings the interface up at boot.', { label: 'Up at boot', goesWith: 'device' });

export const resolverKeys = {
  dns: list(
    'The nameservers. Lists add up across classes, and only the first three are used.',
    nameserver,
    nameservers,
  ),
  search: list('Domains to try for a name that has none.', domain('A search domain.'), {
    label: 'Search domains',
    noun: 'search domain',
  }),
} satisfies Keys;

export const hostEntryKeys = {
  address: address('The address that the names stand for.'),
  names: list('The names of that address.', domain('A name.')),
} satisfies Keys;

export const systemKeys = {
  name: hostname('The node’s hostname, without its domain.'),
  domain: domain('The domain that completes the hostname.'),
} satisfies Keys;
