import { saltParts } from '../../../engines/salt-parts';
import {
  address,
  anything,
  closed,
  domain,
  flag,
  integer,
  type Key,
  type Keys,
  list,
  open,
  port,
  text,
  version,
} from '../../../spec/key';

/** Every add-on takes these, though not all read each. */
function addon(name: string, purpose: string, keys: Keys = {}, kind = closed): Key {
  return kind(purpose, {
    enabled: flag(purpose, { default: false }),
    image: text(`The image of ${name}.`),
    namespace: text(`The namespace in which ${name} runs.`),
    cni: text(`The engine that ${name} asks CNI-Genie for.`),
    ...keys,
  });
}

const clusterDns: Keys = {
  server: address('The address of cluster DNS, inside the service range. Every pod asks it.'),
  domain: domain('The DNS domain of services and pods, such as cluster.local.'),
};

const engineAddons = [...saltParts.values()]
  .flatMap(({ addons }) => Object.entries(addons))
  .map(([name, { runs, help }]) => [name, runs ? addon(runs, help) : open(help)] as const);

export const addonKeys = closed('Programs that run in the cluster and serve it.', {
  dns: addon('kube-dns', 'Resolves the names of services with kube-dns.', {
    ...clusterDns,
    replicas: integer('The number of kube-dns pods.', { default: 1 }),
    kubedns_image: text('The image of kube-dns.'),
    dnsmasq_image: text('The image of kube-dns’s cache.'),
    sidecar_image: text('The image of kube-dns’s health check.'),
    dnsmasq: open('Flags for the cache.'),
    autoscaler: closed('Scales kube-dns with the cluster.', {
      enabled: flag('Adds kube-dns pods as the cluster grows.', { default: true }),
      image: text('The image of the autoscaler.'),
      'poll-period-seconds': integer('How often the autoscaler counts the nodes.'),
    }),
  }),
  coredns: addon('CoreDNS', 'Resolves names with CoreDNS.', {
    ...clusterDns,
    etcd: open('The etcd in which CoreDNS keeps external names.'),
    etcd_image: text('The image of that etcd, on old revisions.'),
  }),
  externaldns: addon('ExternalDNS', 'Publishes the names of services in an outside DNS.', {
    domain: domain('The zone in which names are published.'),
    provider: text('The DNS service that holds the zone, such as coredns, designate, aws or google.'),
    aws_options: open('Credentials for Route 53.'),
    designate_os_options: open('Credentials for Designate.'),
    google_options: open('Credentials for Google Cloud DNS.'),
  }),
  dashboard: addon('the dashboard', 'Runs the Kubernetes web dashboard.', {
    public_ip: address('A public address for the dashboard, with OpenContrail.'),
    target_port: port('The port on which the dashboard’s pod listens.'),
  }),
  helm: addon('Tiller', 'Runs Tiller, the server of Helm 2.', { tiller_image: text('The image of Tiller.') }),
  netchecker: addon('netchecker', 'Tests the pod network between all nodes, continuously.', {
    agent_image: text('The image of the agent on each node.'),
    server_image: text('The image of the server that collects the reports.'),
    agent_probeurls: anything('Outside addresses that each agent also tries.'),
    interval: integer('The seconds between two reports.'),
    port: port('The port of the server.'),
  }),
  virtlet: addon('Virtlet', 'Runs virtual machines as pods.', {
    hosts: list('The nodes that run virtual machines.'),
    criproxy_version: version('The release of the CRI proxy, which shares the kubelet with Docker.'),
    criproxy_source: text('The checksum of that release, as md5=….'),
    use_apparmor: flag('Confines Virtlet with AppArmor.', { default: false }),
  }),
  ...Object.fromEntries(engineAddons),
  'ingress-nginx': addon('the ingress controller', 'Routes HTTP from outside to services.', {
    controller_image: text('The image of the controller.'),
    controller_replicas: integer('The number of controllers.', { default: 1 }),
    defaultbackend_image: text('The image that answers requests that match no route.'),
  }),
  metallb: addon('MetalLB', 'Gives LoadBalancer services addresses on bare metal.', {
    addresses: list('The ranges that MetalLB hands out.'),
    protocol: text('How the addresses are announced: layer2 or bgp.', { default: 'layer2' }),
    peers: list('The BGP peers.'),
    controller_image: text('The image of the controller.'),
    speaker_image: text('The image of the speaker on each node.'),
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
