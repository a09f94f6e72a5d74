import { saltParts } from '../../../engines/salt-parts';
import {
  address,
  allWith,
  anything,
  closed,
  domain,
  flag,
  image,
  integer,
  type Key,
  type Keys,
  list,
  open,
  port,
  requiredField,
  text,
  version,
} from '../../../spec/key';
import { roleKey, type RoleKey } from '../../../spec/setting';

export function onAddon(steps: string, role: RoleKey['role'] = 'control'): RoleKey {
  return roleKey(role, `kubernetes:common:addons:${steps}`);
}

/** Every add-on takes these, though not all read each. */
function addon(name: string, purpose: string, keys: Keys = {}, kind = closed): Key {
  const usual = {
    enabled: flag(purpose, { default: false }),
    image: image(`The image of ${name}.`),
    namespace: text(`The namespace in which ${name} runs.`),
    cni: text(`The engine that ${name} asks CNI-Genie for.`),
  };
  // Its own keys come first, since their order is that of the fields.
  return kind(purpose, { ...keys, ...usual, ...keys });
}

/** The switch that gives an add-on a card. */
export function addonSwitch(title: string, help: string): Key {
  return flag(help, { id: title.toLowerCase(), label: `Run ${title}`, section: title, default: false });
}

function withCard(title: string, purpose: string, keys: Keys): Key {
  return addon(title, purpose, { enabled: addonSwitch(title, purpose), ...keys });
}

function imageField(id: string, label: string, of: string): Key {
  return image(`The image of ${of}.`, {
    ...requiredField(id, label),
    placeholder: 'the formula’s default',
  });
}

/** The formula cannot do without any of a DNS provider's options. */
function providerOptions(
  help: string,
  rows: readonly [key: string, label: string, help: string, secret?: true][],
): Key {
  const keys = rows.map(([key, label, what, secret]): [string, Key] => [
    key,
    anything(what, { ...requiredField(`externaldns-${key}`, label), secret }),
  ]);
  return open(help, Object.fromEntries(keys));
}

const clusterDns = allWith(
  { section: 'Kubernetes' },
  {
    server: address('The nameserver of pods, inside the service range.', {
      ...requiredField('dns-address', 'Cluster DNS address'),
      deliberate: true,
    }),
    domain: domain(
      'The DNS domain of services and pods, such as cluster.local.',
      requiredField('dns-domain', 'Kubernetes DNS domain'),
    ),
  },
);

const engineAddons = [...saltParts.values()]
  .flatMap(({ addons }) => Object.entries(addons))
  .map(([name, { runs, help }]) => [name, runs ? addon(runs, help) : open(help)] as const);

export const addonKeys = closed('Programs that run in the cluster and serve it.', {
  dns: addon('kube-dns', 'Resolves the names of services with kube-dns.', {
    ...clusterDns,
    replicas: integer('The number of kube-dns pods.', {
      ...requiredField('kubedns-replicas', 'Replicas'),
      default: 1,
      fieldRange: [1, 100],
    }),
    kubedns_image: imageField('kubedns-image', 'kube-dns image', 'kube-dns'),
    dnsmasq_image: imageField('dnsmasq-image', 'dnsmasq image', 'kube-dns’s cache'),
    sidecar_image: imageField('sidecar-image', 'Sidecar image', 'kube-dns’s health check'),
    dnsmasq: open('Flags for the cache.'),
    autoscaler: closed('Scales kube-dns with the cluster.', {
      enabled: flag('Adds kube-dns pods as the cluster grows.', { default: true }),
      image: image('The image of the autoscaler.'),
      'poll-period-seconds': integer('How often the autoscaler counts the nodes.'),
    }),
  }),
  coredns: addon('CoreDNS', 'Resolves names with CoreDNS.', {
    ...clusterDns,
    image: imageField('coredns-image', 'CoreDNS image', 'CoreDNS'),
    etcd: open('The etcd in which CoreDNS keeps external names.', {
      client_address: address(
        'The service address of the etcd that holds the records.',
        requiredField('externaldns-etcd', 'etcd address'),
      ),
    }),
    etcd_image: image('The image of that etcd, on old revisions.'),
  }),
  externaldns: withCard('ExternalDNS', 'Publishes the names of services and ingresses in a DNS zone.', {
    domain: domain('The zone in which names are published.', requiredField('externaldns-domain', 'Zone')),
    provider: text('The DNS service that holds the zone, such as coredns, designate, aws or google.', {
      ...requiredField('externaldns-provider', 'DNS provider'),
      choiceLabels: {
        coredns: 'CoreDNS, in this cluster',
        aws: 'AWS Route 53',
        designate: 'OpenStack Designate',
        google: 'Google Cloud DNS',
      },
    }),
    aws_options: providerOptions('Credentials for Route 53.', [
      ['AWS_ACCESS_KEY_ID', 'Access key id', 'Of an AWS user who may change the zone.'],
      ['AWS_SECRET_ACCESS_KEY', 'Secret access key', 'That user’s secret key.', true],
    ]),
    designate_os_options: providerOptions('Credentials for Designate.', [
      ['OS_AUTH_URL', 'Designate auth URL', 'Keystone’s address, such as https://keystone.example.org:5000.'],
      ['OS_USERNAME', 'Designate user', 'An OpenStack user who may change the zone.'],
      ['OS_PASSWORD', 'Designate password', 'That user’s password.', true],
      ['OS_USER_DOMAIN_NAME', 'User domain', 'The Keystone domain of the user, usually default.'],
      ['OS_PROJECT_NAME', 'Designate project', 'The project that owns the zone.'],
      ['OS_PROJECT_DOMAIN_NAME', 'Project domain', 'The Keystone domain of the project, usually default.'],
      ['OS_REGION_NAME', 'Designate region', 'The region of Designate, such as RegionOne.'],
    ]),
    google_options: providerOptions('Credentials for Google Cloud DNS.', [
      ['project', 'Google project', 'The id of the project that owns the zone.'],
      ['key', 'Service account key', 'The key’s JSON file, on one line.', true],
    ]),
    image: imageField('externaldns-image', 'ExternalDNS image', 'ExternalDNS'),
  }),
  dashboard: withCard('Dashboard', 'The Kubernetes web interface.', {
    image: imageField('dashboard-image', 'Dashboard image', 'the dashboard'),
    public_ip: address('A public address for the dashboard, where the network engine hands them out.'),
    target_port: port('The port on which the dashboard’s pod listens.'),
  }),
  helm: withCard('Helm', 'Tiller, the server of Helm 2. It may change anything in the cluster.', {
    tiller_image: imageField('helm-image', 'Tiller image', 'Tiller'),
  }),
  netchecker: withCard(
    'Netchecker',
    'Tests the pod network between all nodes, from a namespace of its own.',
    {
      interval: integer('The seconds between two reports.', {
        ...requiredField('netchecker-interval', 'Report interval'),
        fieldRange: [1, 86_400],
      }),
      agent_image: imageField('netchecker-agent-image', 'Agent image', 'the agent on each node'),
      server_image: imageField(
        'netchecker-server-image',
        'Server image',
        'the server that collects the reports',
      ),
      agent_probeurls: anything('Outside addresses that each agent also tries.'),
      port: port('The port of the server.'),
    },
  ),
  virtlet: withCard(
    'Virtlet',
    'Runs virtual machines as pods. On compute nodes the kubelet then talks to a CRI proxy.',
    {
      image: imageField('virtlet-image', 'Virtlet image', 'Virtlet'),
      hosts: list('The nodes that run virtual machines.'),
      criproxy_version: version(
        'The release of the CRI proxy, which shares the kubelet with Docker.',
        requiredField('criproxy-version', 'CRI proxy version'),
      ),
      criproxy_source: text('The checksum of that release, as md5=….', {
        ...requiredField('criproxy-checksum', 'CRI proxy checksum'),
        format: 'checksum',
      }),
      use_apparmor: flag('Confines Virtlet with AppArmor.', { default: false }),
    },
  ),
  ...Object.fromEntries(engineAddons),
  'ingress-nginx': addon('the ingress controller', 'Routes HTTP from outside to services.', {
    controller_image: image('The image of the controller.'),
    controller_replicas: integer('The number of controllers.', { default: 1 }),
    defaultbackend_image: image('The image that answers requests that match no route.'),
  }),
  metallb: addon('MetalLB', 'Gives LoadBalancer services addresses on bare metal.', {
    addresses: list('The ranges that MetalLB hands out.'),
    protocol: text('How the addresses are announced: layer2 or bgp.', { default: 'layer2' }),
    peers: list('The BGP peers.'),
    controller_image: image('The image of the controller.'),
    speaker_image: image('The image of the speaker on each node.'),
  }),
  registry: addon('the registry', 'Runs an image registry in the cluster.', {}, open),
  heapster_influxdb: addon('Heapster', 'Collects resource use into InfluxDB.', {}, open),
  prometheus: addon('Prometheus', 'Collects metrics.', {}, open),
  alertmanager: addon('Alertmanager', 'Sends out Prometheus’s alerts.', {}, open),
  telegraf: addon('Telegraf', 'Measures each node.', {}, open),
  fluentd: addon('Fluentd', 'Collects logs.', {}, open),
  storageclass: open('Storage classes to create, by name.'),
  logging: anything('When set, logging gets an API token.'),
  monitoring: anything('When set, monitoring gets an API token.'),
});
