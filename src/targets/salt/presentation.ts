import { engines } from '../../engines/all-engines';
import { saltParts } from '../../engines/salt-parts';
import type { Presentation } from '../presentation';
import { dockerProxyPath } from './render/host/docker-proxy';
import { engineFilePaths } from './render/kubernetes/engine-files';

const parts = [...saltParts.values()];

const enginePaths = [
  /^kubernetes:(pool|master):network(:|$)/,
  ...parts.map(({ parameterNames }) => new RegExp(`^_param:${parameterNames.source.replace(/^\^/, '')}`)),
  ...parts.flatMap(({ otherPaths = [] }) => otherPaths.map((path) => new RegExp(`^${path.join(':')}(:|$)`))),
];

const screens: Presentation['screens'] = {
  cluster: {
    description: 'What every node shares. Values that depend on each other change together.',
    views: ['file'],
  },
  racks: {
    description: 'Where the machines stand. A rack may have its own subnets, and is the zone of its nodes.',
    views: ['/etc/network/interfaces', '/etc/network/if-up.d/'],
    focus: ['linux', 'network'],
  },
  control: {
    description:
      'They run etcd and the API server. Member lists, HAProxy, keepalived, certificates and host entries follow each change.',
    views: ['file'],
  },
  compute: { description: 'They run the pods. Click a name or an address to change it.', views: ['file'] },
  pool: {
    description: 'What sets one group’s machines apart.',
    views: ['/etc/default/kubelet', '/etc/network/interfaces', '/etc/docker/daemon.json'],
    focus: ['kubernetes', 'pool'],
  },
  interfaces: {
    description: 'NICs, and the bonds, VLANs and bridges on them.',
    views: ['/etc/network/interfaces'],
    focus: ['linux', 'network'],
  },
  routes: {
    description: 'Static routes on each interface, and how the nodes look names up.',
    views: ['/etc/network/if-up.d/', '/etc/resolv.conf', '/etc/network/interfaces'],
    focus: ['linux', 'network'],
  },
  firewall: {
    description: 'For a site behind a firewall, which reaches the internet through a proxy or not at all.',
    views: [dockerProxyPath, 'pillar'],
    focus: ['linux', 'system'],
  },
  'sign-in': {
    description: 'Lets people use the cluster with their own accounts, and says what their groups may do.',
    views: ['pillar'],
    focus: ['kubernetes', 'master', 'apiserver'],
  },
  engine: {
    description: 'How pods get their addresses and reach each other.',
    views: engineFilePaths,
    focus: ['kubernetes', 'pool', 'network'],
  },
  docker: {
    title: 'Docker',
    description: 'The package, and what goes into /etc/docker/daemon.json.',
    views: ['/etc/docker/daemon.json'],
    focus: ['docker'],
  },
  kubelet: {
    description: 'The flags in /etc/default/kubelet, on control and compute nodes.',
    views: ['/etc/default/kubelet'],
    focus: ['kubernetes', 'pool'],
  },
  addons: {
    description: 'What runs in the cluster besides your own workloads.',
    views: ['pillar'],
    focus: ['kubernetes', 'common', 'addons'],
  },
};

const screensByPath: Presentation['screensByPath'] = [
  [/^linux:network:(resolv|interface:[^:]+:route)(:|$)/, 'routes'],
  [/^linux:network:interface(:|$)/, 'interfaces'],
  [/^docker:host:proxy(:|$)|^linux:system:(proxy|ca_certificates:site|repo:site_mirror_)/, 'firewall'],
  [/^kubernetes:(master:apiserver:daemon_opts:oidc-|control:role:[^:]+:binding:sign-in-)/, 'sign-in'],
  [/^docker:|^_param:kubernetes_docker_package$/, 'docker'],
  [/^kubernetes:(pool|master):(kubelet|verbosity|unschedulable)(:|$)/, 'kubelet'],
  [/^_param:(kubelet_|kubernetes_master_unschedulable$)/, 'kubelet'],
  ...enginePaths.map((pattern) => [pattern, 'engine'] as const),
  [
    /^kubernetes:common:(addons:(core)?dns:(server|domain)|hyperkube:image|cluster_(domain|name))$/,
    'cluster',
  ],
  [/^kubernetes:common:(addons|containerd|cloudprovider)(:|$)/, 'addons'],
  [/^_param:(kubernetes_control|cluster)_node\d+_/, 'control'],
  [/^_param:kubernetes_compute_node\d+_/, 'compute'],
  [/^kubernetes:(pool|master):(service_addresses|cluster_(dns|domain)|token|admin)(:|$)/, 'cluster'],
  [/^kubernetes:(pool|master):apiserver:(internal_address|vip_address|host)$/, 'cluster'],
  [/^etcd:server:(bind|token)(:|$)|^keepalived:/, 'cluster'],
  [/^_param:(cluster_|infra_config_|keepalived_|\w+_network_(subnet|netmask|gateway)$)/, 'cluster'],
  [/^_param:kubernetes_(version|hyperkube_|control_address|service_|internal_api_|cluster_)/, 'cluster'],
  [/^_param:.*_(password|token)(_generated)?$/, 'cluster'],
];

export const saltPresentation: Presentation = {
  writer: 'Salt',
  template: 'formula',
  master: 'Salt master',
  hasSecrets: true,
  engines: engines.filter(({ family }) => saltParts.has(family)),
  screens,
  screensByPath,
  paths: {
    interfaces: 'linux:network:interface',
    vip: '_param:kubernetes_control_address',
    services: 'kubernetes:master:service_addresses',
    master: '_param:infra_config_address',
    docker: 'docker:host:options:bip',
  },
  views: {
    'kubelet-configuration': { label: 'KubeletConfiguration', group: 'For a newer kubelet' },
    'kubelet-flags': { label: 'Flags that remain', group: 'For a newer kubelet' },
  },
  words: {
    nodeSources: 'Nodes come from files under nodes/, or from the Salt master’s reclass:storage:node.',
    domainChange: 'Every node file is renamed. To Salt, a node under a new name is a new minion.',
    controlAdded: 'It joins etcd, HAProxy and the certificates. etcd wants an odd number of members.',
    controlRemoved: 'etcd, HAProxy and the certificates follow',
    clusterRuns: 'If it does, a new control node joins its etcd instead of founding another.',
  },
};
