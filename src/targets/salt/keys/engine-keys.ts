import {
  address,
  anything,
  choice,
  cidr,
  closed,
  flag,
  host,
  integer,
  type Key,
  type Keys,
  list,
  mtu,
  open,
  port,
  secret,
  text,
  toggle,
  unread,
} from '../../../spec/key';

const calico = {
  enabled: flag('Connects pods with Calico.', { default: false }),
  image: text('The image of calico-node.', { default: 'calico/node' }),
  calicoctl_image: text('The image from which calicoctl is copied.'),
  cni_image: text('The image from which Calico’s CNI plug-in is copied.'),
  kube_controllers_image: text('The image of Calico’s Kubernetes controllers.'),
  etcd: closed('The etcd cluster in which Calico keeps its data.', {
    members: list(
      'The etcd members.',
      open('An etcd member.', { host: host('Its address.'), port: port('Its client port.') }),
    ),
    ssl: toggle('Makes Calico talk to etcd over TLS.'),
  }),
  mtu: mtu('The MTU of each pod’s interface. IP-in-IP needs 20 bytes of the host’s MTU.'),
  policy: toggle('Enforces Kubernetes network policies.'),
  prometheus: closed('Calico’s metrics.', {
    enabled: flag('Serves metrics to Prometheus.', { default: false }),
    address: address('The address on which metrics are served.', { default: '0.0.0.0' }),
    port: port('The port on which metrics are served.', { default: 9091 }),
  }),
  as: integer('The BGP autonomous system number.', { default: 64512 }),
  log_level: text('How much Calico logs.', { default: 'INFO' }),
  network_backend: text('How Calico spreads routes: bird, gobgp or none.'),
  no_default_pools: flag('Stops Calico from creating its default address pool.', { default: false }),
  no_default_masters: flag('The same as no_default_pools, on a control node without a pool.'),
  libnetwork_enabled: flag('Offers Calico to Docker as a network driver.'),
  systemd: flag('Runs calico-node as a systemd service.', { default: true }),
  volumes: list('Further volumes for the calico-node container.'),
} satisfies Keys;

const contrailKubeManager: Keys = Object.fromEntries(
  'cluster_domain cluster_name cluster_network cluster_owner cluster_project cluster_service default_domain default_project nested_mode network_label public_pool service_label service_name'
    .split(' ')
    .map((name) => [
      name,
      anything(`The ${name.replace('_', ' ')} that OpenContrail’s controller is given.`),
    ]),
);

const contrail = {
  ...contrailKubeManager,
  enabled: flag('Connects pods with OpenContrail.', { default: false }),
  version: anything('Leave it unset for OpenContrail 3, and write 4.0 for OpenContrail 4.'),
  cni_image: text('The image from which OpenContrail 3’s CNI plug-in is copied.'),
  config: open('The OpenContrail controller.', {
    api: closed('The controller’s API.', {
      host: host('The address of the OpenContrail controller’s API.'),
      port: port('The port of the controller’s API.', { default: 8082 }),
    }),
  }),
  port: port('The port of the controller’s API, for the network controller.', { default: 8082 }),
  public_ip_range: cidr('The range from which services take public addresses.'),
  private_ip_range: cidr('The range from which pods take their addresses.'),
  public_network: text('The public network’s full name, as domain:project:network.'),
  pod_subnets: text('The pod ranges of OpenContrail 4.', { default: '10.32.0.0/12' }),
  collector: open('The analytics collectors.', { members: list('Each collector’s host and port.') }),
  database: open('The configuration database.', {
    members: list('Each database node’s host and port.'),
    password: secret('The database password.'),
  }),
  identity: open('Keystone.', { auth_password: secret('The Keystone password.') }),
  message_queue: open('RabbitMQ.', {
    host: text('The RabbitMQ hosts.'),
    port: port('The RabbitMQ port.', { default: 5672 }),
    user: text('The RabbitMQ user.', { default: 'guest' }),
    password: secret('The RabbitMQ password.'),
  }),
} satisfies Keys;

const plugin: Keys = {
  source: text('The address of the plug-in’s archive.'),
  source_hash: text('The checksum that the archive must have.'),
};

/** The keys of the flat layout, which stood directly under `network`. */
function flatKeys(network: readonly string[]): Keys {
  const moved = (engine: string, keys: Keys): [string, Key][] =>
    Object.entries(keys)
      .filter(([name]) => !['enabled', 'cni_image'].includes(name))
      .map(([name, key]) => [name, { ...key, movedTo: [...network, engine, name] }]);
  const image = (engine: string, name: string, key: Key): Key => ({
    ...closed(key.help, { image: { ...key, movedTo: [...network, engine, name] } }),
    movedTo: [...network, engine, name],
  });
  return {
    ...Object.fromEntries([...moved('opencontrail', contrail), ...moved('calico', calico)]),
    cni_image: { ...calico.cni_image, movedTo: [...network, 'calico', 'cni_image'] },
    calico_network_backend: { ...calico.network_backend, movedTo: [...network, 'calico', 'network_backend'] },
    calicoctl: image('calico', 'calicoctl_image', calico.calicoctl_image),
    cni: image('calico', 'cni_image', calico.cni_image),
    contrail_cni: image('opencontrail', 'cni_image', contrail.cni_image),
    service_subnets: text('The service ranges of OpenContrail 4, on old revisions.'),
    source: text('Where old revisions download calicoctl from.'),
    hash: text('The checksum of calicoctl, on old revisions.'),
  };
}

export function networkKeys(role: 'master' | 'pool'): Key {
  return closed('The network engine that connects pods.', {
    ...flatKeys(['kubernetes', role, 'network']),
    engine: choice('The engine in the older layouts. Formula 2018.11 wants none here.', [
      'none',
      'calico',
      'flannel',
      'opencontrail',
    ]),
    calico: closed('Calico routes pod traffic between the nodes.', {
      ...calico,
      calicoctl: open('calicoctl, while engine is calico.', { image: calico.calicoctl_image }),
      cni: open('The CNI plug-in, while engine is calico.', { image: calico.cni_image }),
      private_ip_range: unread(cidr('The formula has no key for Calico’s pod range.')),
    }),
    opencontrail: closed('OpenContrail carries pod traffic through a vRouter on each node.', contrail),
    flannel: closed('Flannel carries pod traffic in an overlay.', {
      enabled: flag('Connects pods with Flannel.', { default: false }),
      private_ip_range: cidr('The range from which pods take their addresses.'),
      flanneld_options: open('Further flags for flanneld.', {
        iface: text('The device that carries the overlay. It must have this name on every node.', {
          namesDevice: { user: 'Flannel, which has one interface name for all nodes,', isClusterWide: true },
        }),
      }),
    }),
    genie: closed('CNI-Genie lets each pod choose among several engines.', {
      ...plugin,
      enabled: flag('Lets several engines run side by side.', { default: false }),
      default_plugin: text('The engine of pods that do not choose one.'),
    }),
    sriov: closed('SR-IOV gives pods a share of a physical NIC.', {
      ...plugin,
      enabled: flag('Installs the SR-IOV plug-in.', { default: false }),
      interface: text('The NIC to share.', { namesDevice: {} }),
      subnet: cidr('The range from which those pods take their addresses.'),
      gateway: address('The gateway of that range.'),
    }),
  });
}
