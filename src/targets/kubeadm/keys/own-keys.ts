import {
  address,
  anything,
  choice,
  closed,
  flag,
  host,
  integer,
  type Keys,
  labelledChoice,
  list,
  mapping,
  named,
  port,
  text,
} from '../../../spec/key';
import { flagsKey } from '../upstream/upstream-keys';
import { bgpKey } from './bgp-keys';
import { chartKeys, podSecurityLevels } from './chart-keys';
import { firewallKey } from './firewall-keys';
import { machineKey } from './machine-keys';
import { runtimeKey } from './runtime-keys';
import { signInKey } from './sign-in-keys';

const node = closed('How this node joins the cluster.', {
  role: choice('Whether the node runs the control plane.', ['control', 'compute']),
  address: address('The address at which the other nodes reach this one.'),
  address6: address('Its IPv6 address as well, in a dual-stack cluster.', { format: 'ipv6Address' }),
  schedulable: flag('Otherwise a taint keeps ordinary pods off them.', {
    label: 'Control nodes take pods',
    default: false,
  }),
  labels: named('Each as key=value, such as disk=ssd.', anything('The label’s value.'), { label: 'Labels' }),
  taints: list('Each as key=value:NoSchedule. A node takes them when it joins.', text('A taint.'), {
    label: 'Taints',
    noun: 'taint',
    format: 'taint',
  }),
  kubeletExtraArgs: flagsKey(
    'Kubelet flags that have no field in its configuration, without their dashes.',
    'kubelet',
  ),
});

const endpoint = closed('Where nodes and users reach the API.', {
  balancer: labelledChoice(
    'What spreads the requests over the control nodes.',
    { keepalived: 'keepalived and HAProxy', loopback: 'HAProxy on every node', external: 'The site’s own' },
    { label: 'Load balancer', default: 'keepalived', required: true, deliberate: true },
  ),
  address: host('The virtual address, or the address or name of your load balancer. loopback needs none.', {
    required: true,
    deliberate: true,
  }),
  port: port('The port that the load balancer listens on.', { label: 'Port', default: 8443 }),
  adminHost: host('A name that leads to the control nodes, for the admins’ kubeconfig and the certificate.', {
    label: 'Name for admins',
    placeholder: 'the first control node',
  }),
  routerId: integer('Tells this virtual address from others on the same network.', {
    label: 'VRRP id',
    range: [1, 255],
    default: 51,
  }),
  members: named(
    'The control nodes by hostname. The first one starts the cluster.',
    address('The node’s address.'),
  ),
});

const podSecurity = closed('What pods may do, in namespaces that set no level of their own.', {
  enforce: choice(
    'baseline bars host access and privileged containers. restricted also bars root.',
    podSecurityLevels,
    { label: 'Level', default: 'baseline', required: true },
  ),
  exemptNamespaces: list('Namespaces besides kube-system in which any pod may run.', text('A namespace.'), {
    label: 'Exempt namespaces',
    noun: 'namespace',
    format: 'hostname',
  }),
});

/** The keys under `kubeadm` that are ours, and not upstream's. */
export const ownKeys: Keys = {
  node,
  endpoint,
  runtime: runtimeKey,
  machine: machineKey,
  firewall: firewallKey,
  signIn: signInKey,
  bgp: bgpKey,
  podSecurity,
  audit: mapping('Fields of the audit Policy, in place of ours.'),
  ...chartKeys,
};
