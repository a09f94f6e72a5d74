import {
  address,
  choice,
  closed,
  flag,
  host,
  integer,
  type Keys,
  list,
  mapping,
  named,
  port,
  text,
} from '../../../spec/key';
import { chartKeys } from './chart-keys';
import { flagsKey } from '../upstream/upstream-keys';

const node = closed('How this node joins the cluster.', {
  role: choice('Whether the node runs the control plane.', ['control', 'compute']),
  address: address('The address at which the other nodes reach this one.'),
  schedulable: flag('Lets a control node take ordinary pods.', { default: false }),
  labels: named('Labels of the Node.', text('The label’s value.')),
  taints: list('Taints of the Node, such as gpu=yes:NoSchedule.', text('A taint.')),
  kubeletExtraArgs: flagsKey(
    'Kubelet flags that have no field in its configuration, without their dashes.',
    'kubelet',
  ),
});

const endpoint = closed('Where nodes and users reach the API.', {
  balancer: choice(
    'What answers there: keepalived and HAProxy on the control nodes, or your own load balancer.',
    ['keepalived', 'external'],
    'keepalived',
  ),
  address: host('The virtual address, or the address or name of your load balancer.'),
  port: port('The port that the load balancer listens on.', { default: 8443 }),
  routerId: integer('Tells this virtual address from others on the same network.', {
    range: [1, 255],
    default: 51,
  }),
  members: named(
    'The control nodes by hostname. The first one starts the cluster.',
    address('The node’s address.'),
  ),
});

const registry = closed('How images are pulled from this registry.', {
  mirrors: list('Asked in this order, before the registry itself.', text('A mirror’s URL.')),
  insecure: flag('Accepts any certificate from it, and plain HTTP.', { default: false }),
  ca: text('The certificate of the authority that signed the registry’s, as PEM.'),
  username: text('The account to pull with.'),
  passwordVariable: text('The Ansible variable that holds the account’s password when the playbook runs.'),
});

const runtime = closed('What runs the containers.', {
  name: choice('containerd, or Docker Engine with cri-dockerd.', ['containerd', 'docker'], 'containerd'),
  dataFolder: text('Where images and containers are kept.'),
  registries: named('Registries by host, such as docker.io.', registry),
  containerd: mapping('Further keys of containerd’s config.toml, in version 2.'),
  docker: mapping('Further keys of Docker’s daemon.json.'),
});

const machine = closed('The machine, and how the playbook reaches it.', {
  user: text('The account that the playbook signs in to. It needs sudo.'),
  port: port('The machine’s SSH port.', { default: 22 }),
  bastion: text('A host to jump through, such as admin@gate.example.org.'),
  address: host('Where the machine answers before its interfaces are set up.'),
  admins: named(
    'Who may sign in to that account, by name.',
    list('Their public SSH keys.', text('A public key.')),
  ),
  packages: list('Further packages to install.', text('A package’s name.')),
  sysctl: mapping('Further kernel settings, such as vm.max_map_count.'),
  modules: list('Further kernel modules to load at boot.', text('A module’s name.')),
  timeServers: list('NTP servers, in place of the distribution’s.', host('A time server.')),
});

const podSecurity = closed('What pods may do, in namespaces that set no level of their own.', {
  enforce: choice(
    'The Pod Security level that pods must meet.',
    ['privileged', 'baseline', 'restricted'],
    'baseline',
  ),
  exemptNamespaces: list('Namespaces besides kube-system in which any pod may run.', text('A namespace.')),
});

/** The keys under `kubeadm` that are ours, and not upstream's. */
export const ownKeys: Keys = {
  node,
  endpoint,
  runtime,
  machine,
  podSecurity,
  audit: mapping('Fields of the audit Policy, in place of ours.'),
  ...chartKeys,
};
