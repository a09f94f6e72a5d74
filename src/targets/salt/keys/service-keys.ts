import {
  address,
  anything,
  choice,
  closed,
  domain,
  flag,
  host,
  hostname,
  image,
  integer,
  list,
  named,
  open,
  port,
  secret,
  text,
  toggle,
  unread,
} from '../../../spec/key';

export const etcdServerKeys = closed('The etcd server.', {
  enabled: flag('Runs etcd on this node.'),
  bind: closed('Where etcd listens.', {
    host: address('The address on which etcd listens, and which it advertises.'),
    port: unread(port('etcd always listens on 4001 for clients and 2380 for peers.')),
  }),
  members: list(
    'Every member of the etcd cluster. An odd number keeps a majority best.',
    closed('An etcd member.', {
      host: host('The address on which that member listens.'),
      name: hostname('That member’s hostname.'),
      port: port('That member’s client port.'),
    }),
  ),
  token: secret('The token that tells this etcd cluster from others while it forms.'),
  ssl: toggle('Protects etcd’s traffic with TLS.'),
  proxy: flag('Makes etcd a proxy for the members. Any value turns it on, even false.'),
  engine: text('kubernetes runs etcd as a static pod.', { default: 'systemd' }),
  source: closed('Where etcd comes from.', {
    engine: choice(
      'pkg installs a package; docker_hybrid copies etcd from an image.',
      ['pkg', 'docker_hybrid'],
      { default: 'pkg' },
    ),
  }),
  image: image('The image of etcd.', { default: 'quay.io/coreos/etcd:latest' }),
  setup: named(
    'Keys to store in etcd once it runs.',
    closed('A key to store.', { key: text('Its path.'), value: anything('Its value.') }),
  ),
  pkgs: list('The packages to install.'),
  services: list('The services to keep running.'),
});

export const keepalivedKeys = open('Read by the keepalived formula.', {
  cluster: open('Addresses that move between nodes.', {
    enabled: flag('Runs keepalived on this node.'),
    instance: named(
      'The shared addresses, by name.',
      open('A shared address.', {
        enabled: flag('Takes part in holding this address.', { default: true }),
        address: address('The shared address (VIP).'),
        addresses: list('Several shared addresses.'),
        interface: text('The device that carries the shared address.', { namesDevice: { user: 'The VIP' } }),
        priority: integer('The running node with the highest priority holds the address.', {
          range: [1, 255],
        }),
        virtual_router_id: integer('Tells this group from others on the same network.', { range: [1, 255] }),
        password: secret('The password with which the group’s nodes recognise each other.'),
        nopreempt: flag('Leaves the address where it is when a node of higher priority returns.'),
        track_script: anything('The check that must pass on the node that holds the address.'),
      }),
    ),
    vrrp_scripts: open('Health checks, by name.'),
  }),
});

export const haproxyKeys = open('Read by the HAProxy formula.', {
  proxy: open('The load balancer.', {
    enabled: flag('Runs HAProxy on this node.'),
    listen: named(
      'The balanced services, by name.',
      open('A balanced service.', {
        binds: list(
          'Where HAProxy accepts connections.',
          open('An address and port.', {
            address: anything('The address.'),
            port: anything('The port.', { format: 'ports' }),
          }),
        ),
        servers: list(
          'The back ends.',
          open('A back end.', {
            name: text('Its name in HAProxy’s logs.'),
            host: host('Its address.'),
            port: anything('Its port.', { format: 'ports' }),
            params: anything('How it is checked.'),
          }),
        ),
      }),
    ),
  }),
});

const template = open('A value for the node that registers.', {
  value_template: anything('The value, in which <<node_control_ip>> and the like are filled in.'),
});

export const reclassStorageKeys = open('The nodes that the Salt master writes files for.', {
  enabled: flag('Lets the Salt master write node files.'),
  node: named(
    'The declared nodes. Entries with the same name merge.',
    open('A declared node.', {
      name: text('The node’s hostname. With repeat, <<count>> stands for its number.'),
      domain: domain('The node’s domain.'),
      classes: list('The classes that the node includes.', text('A class.')),
      params: open('Values that the node gets under _param.'),
      repeat: open('Makes several nodes from this entry.', {
        count: integer('The number of nodes.'),
        start: integer('The first node’s number.'),
        digits: integer('The width to which numbers are padded with zeros.'),
        params: open('Values that differ from node to node.'),
        ip_ranges: open('Named address ranges, as first-last, from which the nodes take one each.'),
      }),
    }),
  ),
  class_mapping: named(
    'Rules for the nodes that register themselves.',
    open('A rule.', {
      expression: anything(
        'Which nodes match: all, a test such as <<node_hostname>>__startswith__cmp, or a list of tests.',
      ),
      node_class: template,
      node_param: named('Values that a matching node gets under _param.', template),
      cluster_param: named('Values that a matching node sets for the whole cluster.', template),
    }),
  ),
});
