import {
  address,
  allWith,
  anything,
  choice,
  cidr,
  closed,
  domain,
  duration,
  flag,
  host,
  hostname,
  image,
  integer,
  type Key,
  type Keys,
  list,
  named,
  open,
  port,
  secret,
  text,
  toggle,
  unread,
} from '../../../spec/key';
import { addonKeys, addonSwitch } from './addon-keys';
import { networkKeys } from './engine-keys';
import { masterKubeletKeys } from './kubelet-keys';

const dns = ['kubernetes', 'common', 'addons', 'dns'];

function flagsOf(program: string): Key {
  return named(
    `Further flags for ${program}, each without its leading dashes.`,
    anything('The flag’s value.'),
  );
}

function download(what: string): Key {
  return closed(`Where to get ${what}.`, {
    source: text(`The address of the archive of ${what}.`),
    hash: text('The checksum that the archive must have.'),
  });
}

const tokens = closed(
  'The bearer tokens with which the parts of Kubernetes sign in to the API.',
  Object.fromEntries(
    ['admin', 'kubelet', 'kube_proxy', 'scheduler', 'controller_manager', 'dns', 'logging', 'monitoring'].map(
      (user) => [user, secret(`The API token of ${user.replace('_', '-')}.`)],
    ),
  ),
);

const apiserver: Keys = {
  secure_port: port('The API server’s TLS port.'),
  insecure_port: port('The API server’s port without TLS or sign-in.', { range: [0, 65535] }),
  cni_bin_dir: text('The folder in which the kubelet finds CNI plug-ins.', { default: '/opt/cni/bin' }),
};

const eitherRole: Keys = {
  address: address('The node’s address for Calico and other node-to-node traffic.'),
  ipv6_address: text('The node’s IPv6 address for Calico.'),
  host: closed('The name under which the node registers.', {
    name: hostname('The node’s name in Kubernetes.'),
    domain: domain('A domain to add to the node’s name in Calico.'),
  }),
  container: flag('Runs the Kubernetes daemons as static pods instead of services.', { default: true }),
  ca: text('The name of the certificate authority that signs for the cluster.'),
  token: tokens,
  pkgs: list('Further packages to install.'),
  services: list('The services to keep running.'),
  version: unread(anything('The version comes from the hyperkube image’s tag instead.')),
  registry: open('Image registries.', { secret: open('Credentials for pulling images, by name.') }),
  'container-runtime': text('The kind of runtime, with containerd or Virtlet.', { default: 'remote' }),
  'container-runtime-endpoint': text('The socket of the container runtime.'),
};

export const commonKeys = closed('Settings for every Kubernetes node.', {
  addons: addonKeys,
  cluster_name: text('The cluster’s name in kubeconfig files.'),
  cluster_domain: domain('The domain that the formula’s own classes give to the add-ons.'),
  hyperkube: closed('The image that holds the Kubernetes programs.', {
    image: image('The hyperkube image. Its tag decides the Kubernetes version.'),
    pause_image: image('The image of the container that holds a pod’s network open.'),
    hash: unread(text('A checksum of hyperkube.')),
  }),
  cloudprovider: closed('The cloud that supplies load balancers and volumes.', {
    enabled: flag('Connects Kubernetes to the cloud that it runs in.', { default: false }),
    provider: text('The cloud provider’s name, such as openstack or aws.'),
    params: closed('How to reach OpenStack.', {
      ...allWith(
        { required: true },
        {
          auth_url: text('The address of Keystone, such as https://keystone.example.org:5000/v3.', {
            label: 'Keystone URL',
            format: 'url',
          }),
          username: text('Kubernetes manages volumes and load balancers as this user.', { label: 'User' }),
          password: secret('That user’s password. It is kept with the other secrets.', { label: 'Password' }),
          domain_name: text('The name of the user’s Keystone domain.', { label: 'Keystone domain' }),
          tenant_name: text('The project in which the nodes run.', { label: 'Project' }),
          region: text('The region in which the nodes run.', { label: 'Region' }),
          subnet_id: text('Load balancers are made on this subnet.', { label: 'Subnet id' }),
        },
      ),
      floating_network_id: text('The network from which load balancers take public addresses.', {
        label: 'Floating network id',
      }),
      tenant_id: text('The project’s id.'),
      domain_id: text('The id of the user’s Keystone domain.'),
    }),
  }),
  containerd: closed('containerd as the container runtime.', {
    enabled: addonSwitch(
      'containerd',
      'The kubelet runs pods with it. Docker stays, since the formula unpacks images with it.',
    ),
    package: text('The package that holds containerd. It must be in the nodes’ repositories.', {
      id: 'containerd-package',
      label: 'Package',
      format: 'package',
      default: 'containerd.io',
    }),
    crictl: download('crictl'),
  }),
  cni: closed('The standard CNI plug-ins.', { plugins: download('the CNI plug-ins') }),
  network: open('Left over from the earliest network layout.', {
    engine: text('Read by old revisions only, to install Flannel.', { default: 'none' }),
  }),
  monitoring: open('How the cluster is monitored.', { backend: text('The monitoring system’s name.') }),
  logrotate: anything('The log file to rotate.'),
  pkgs: list('The packages that every Kubernetes node needs.'),
  services: list('The services that every Kubernetes node runs.'),
  version: anything('Stands in for the version that hyperkube reports.'),
});

export const masterKeys = closed('Settings for control nodes.', {
  ...eitherRole,
  enabled: flag('Runs the API server, scheduler and controller manager on this node.'),
  ...masterKubeletKeys,
  service_addresses: cidr(
    'The addresses of services. The API’s internal address, the cluster DNS and routes to the range follow.',
    { id: 'service-range', label: 'Service range', required: true, deliberate: true },
  ),
  network: networkKeys('master'),
  apiserver: closed('The API server.', {
    ...apiserver,
    address: address('The address that this API server advertises.'),
    bind_address: address('The address on which the API server listens for TLS.'),
    insecure_address: address('The address on which it listens without TLS.'),
    internal_address: address('The API’s address inside the service range, named in its certificate.'),
    vip_address: host('The address of the API that all control nodes share.'),
    count: integer('The number of API servers.', { default: 1 }),
    node_port_range: text('The ports that NodePort services may take, such as 30000-32767.'),
    'endpoint-reconciler': text('How API servers agree on their endpoints.', { default: 'lease' }),
    daemon_opts: flagsOf('the API server'),
  }),
  scheduler: closed('The scheduler.', { daemon_opts: flagsOf('the scheduler') }),
  controller_manager: closed('The controller manager.', { daemon_opts: flagsOf('the controller manager') }),
  etcd: open('The etcd cluster in which the API server keeps its data.', {
    members: list(
      'The etcd members.',
      open('An etcd member.', { host: host('Its address.'), name: hostname('Its hostname.') }),
    ),
    ssl: toggle('Talks to etcd over TLS.'),
  }),
  admin: closed('The cluster’s administrator.', {
    username: text('The administrator’s user name.'),
    password: secret('The administrator’s password.'),
  }),
  auth: open('How the API server identifies and authorises callers.', {
    mode: text('The authorisation modes, such as Node,RBAC.'),
    basic: open('Sign-in by password.'),
    token: open('Sign-in by token.'),
    ssl: open('Sign-in by client certificate.'),
    proxy: open('Sign-in through a proxy.'),
  }),
  storage: open('Shared storage for volumes.', {
    engine: choice('The storage system.', ['none', 'glusterfs'], { default: 'none' }),
  }),
  namespace: named('Namespaces to create.', open('A namespace.', { enabled: flag('Keeps the namespace.') })),
  label: open('Labels to put on nodes.'),
  federation: open('Federation of several clusters.', { enabled: flag('Sets up federation.') }),
  cert_source: text('The folder on the Salt master that holds the API certificates.'),
  addons: unread(open('The add-ons are read from kubernetes:common.'), ['kubernetes', 'common', 'addons']),
});

export const poolKeys = closed('Settings for nodes that run pods.', {
  ...eitherRole,
  enabled: flag('Runs the kubelet and kube-proxy on this node.'),
  verbosity: masterKubeletKeys.verbosity,
  kubelet: closed('The kubelet of a compute node.', {
    ...masterKubeletKeys.kubelet.children,
    frequency: duration('How often the kubelet looks for changed static pods, with its unit, such as 5s.'),
    config: unread(text('Static pods are always read from /etc/kubernetes/manifests.')),
  }),
  network: networkKeys('pool'),
  apiserver: closed('How the node reaches the API.', {
    ...apiserver,
    host: host('The API’s address, usually the VIP.'),
    insecure: toggle('Uses the API’s port without TLS.'),
    members: unread(list('Only host is read.')),
  }),
  proxy: closed('kube-proxy.', { daemon_opts: flagsOf('kube-proxy') }),
  kube_proxy: toggle('Runs kube-proxy on this node.', true),
  service: open('Services on this node.'),
  'image-service-endpoint': text('The socket of the image service, with containerd or Virtlet.'),
  'enable-controller-attach-detach': anything('With Virtlet, lets the controller attach volumes.'),
  allow_privileged: unread(flag('Read from the kubelet’s settings instead.'), [
    'kubernetes',
    'pool',
    'kubelet',
    'allow_privileged',
  ]),
  cluster_dns: unread(address('Read from the DNS add-on instead.'), [...dns, 'server']),
  cluster_domain: unread(domain('Read from the DNS add-on instead.'), [...dns, 'domain']),
});
