import { engines } from '../../engines/all-engines';
import type { Presentation } from '../presentation';
import { nodePaths } from './render/paths';

const kubeadmEngines = engines.filter(({ targets }) => targets.includes('kubeadm'));

const screens: Presentation['screens'] = {
  cluster: {
    description:
      'What every node shares: the version, the API’s address, the networks and the control plane.',
    views: [nodePaths.kubeadm],
    focus: ['kubeadm', 'cluster'],
  },
  racks: {
    description: 'Where the machines stand. A rack may have its own subnets, and is the zone of its nodes.',
    views: [nodePaths.netplan],
    focus: ['linux', 'network'],
  },
  control: {
    description: 'They run etcd and the API server. The API’s load balancer follows each change.',
    views: ['file'],
  },
  compute: { description: 'They run the pods. Click a name or an address to change it.', views: ['file'] },
  pool: {
    description: 'What sets one group’s machines apart.',
    views: [nodePaths.kubeadm, nodePaths.netplan, nodePaths.kubelet, nodePaths.containerd, nodePaths.docker],
    focus: ['kubeadm', 'node'],
  },
  machines: {
    description: 'How the playbook reaches each machine, and what it sets up there besides Kubernetes.',
    views: ['pillar', '/etc/sysctl.d/', '/etc/modules-load.d/', '/etc/systemd/', '/etc/ssh/'],
    focus: ['kubeadm', 'machine'],
  },
  interfaces: {
    description: 'NICs, and the bonds, VLANs and bridges on them.',
    scope: { kind: 'cluster' },
    views: [nodePaths.netplan],
    focus: ['linux', 'network'],
  },
  routes: {
    description: 'Static routes on each interface, and how the nodes look names up.',
    views: [nodePaths.netplan],
    focus: ['linux', 'network'],
  },
  firewall: {
    description: 'For a site behind a firewall, which reaches the internet through a proxy or not at all.',
    views: [
      nodePaths.proxy,
      'deploy/mirror/images.txt',
      nodePaths.apt,
      '/etc/containerd/certs.d/',
      nodePaths.authority,
      '/etc/systemd/timesyncd.conf.d/',
    ],
    focus: ['kubeadm', 'firewall'],
  },
  'sign-in': {
    description: 'Lets people use the cluster with their own accounts, and says what their groups may do.',
    views: [nodePaths.authentication, 'deploy/manifests/sign-in.yaml', nodePaths.kubeadm],
    focus: ['kubeadm', 'signIn'],
  },
  engine: {
    description: 'How pods get their addresses and reach each other.',
    views: kubeadmEngines.map(({ id }) => `deploy/charts/${id}/`),
    focus: ['kubeadm', 'charts'],
  },
  bgp: {
    description: 'Calico or Cilium tells each rack’s switch where the pods are.',
    views: ['deploy/manifests/bgp.yaml', nodePaths.netplan],
    focus: ['kubeadm', 'bgp'],
  },
  docker: {
    title: 'Container runtime',
    description: 'containerd or Docker Engine, and where images come from.',
    views: [nodePaths.containerd, nodePaths.docker, '/etc/containerd/certs.d/'],
    focus: ['kubeadm', 'runtime'],
  },
  kubelet: {
    description: 'The kubelet’s configuration, as kubeadm will write it on each node.',
    views: [nodePaths.kubelet, nodePaths.kubeadm],
    focus: ['kubeadm', 'kubelet'],
  },
  addons: {
    description: 'What runs in the cluster besides your own workloads.',
    views: ['deploy/manifests/', 'deploy/charts/kubelet-csr-approver/', 'deploy/charts/'],
    focus: ['kubeadm', 'charts'],
  },
  operations: {
    description:
      'Run these in the deploy folder, which the zip holds and cluster-model export writes. Each takes the control nodes one at a time, stops at the first that does not come back, and can be run again.',
    views: [],
  },
};

export const kubeadmPresentation: Presentation = {
  writer: 'The editor',
  template: 'editor',
  engines: kubeadmEngines,
  screens,
  screensByPath: [
    [/^linux:network:(resolv|interface:[^:]+:route)(:|$)/, 'routes'],
    [/^linux:network:interface(:|$)/, 'interfaces'],
    [/^kubeadm:(runtime|kubelet:containerLogMax)/, 'docker'],
    [/^kubeadm:(kubelet|node:(labels|taints|schedulable|kubeletExtraArgs))(:|$)/, 'kubelet'],
    [/^kubeadm:(proxy|cluster:networking:podSubnet)(:|$)/, 'engine'],
    [new RegExp(`^kubeadm:charts:(${kubeadmEngines.map(({ id }) => id).join('|')})(:|$)`), 'engine'],
    [/^kubeadm:(charts|manifests)(:|$)/, 'addons'],
    [/^kubeadm:endpoint:members(:|$)/, 'control'],
    [/^kubeadm:firewall(:|$)/, 'firewall'],
    [/^kubeadm:bgp(:|$)/, 'bgp'],
    [/^kubeadm:signIn(:|$)/, 'sign-in'],
    [/^kubeadm:machine(:|$)/, 'machines'],
    [/^kubeadm:(cluster|endpoint|podSecurity)(:|$)/, 'cluster'],
    [/^_param:(cluster_|kubernetes_control_address$|\w+_network_(subnet|netmask|gateway)6?$)/, 'cluster'],
  ],
  paths: {
    interfaces: 'linux:network:interface',
    pool: 'kubeadm:charts:metallb:addresses',
    vip: 'kubeadm:endpoint:address',
    services: 'kubeadm:cluster:networking:serviceSubnet',
  },
  views: {
    'deploy/mirror/': { label: 'deploy/mirror/', group: 'To be mirrored' },
    'deploy/': { label: 'deploy/', group: 'Charts and manifests' },
  },
  words: {
    nodeSources: 'Each node is a file under nodes/.',
    domainChange: 'Every node file is renamed. In Kubernetes a node keeps its name, which is its hostname.',
    controlAdded: 'It joins etcd and the API’s load balancer. etcd wants an odd number of members.',
    controlRemoved: 'the API’s load balancer follows',
  },
};
