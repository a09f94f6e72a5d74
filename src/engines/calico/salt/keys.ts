import {
  address,
  cidr,
  closed,
  flag,
  host,
  image,
  integer,
  type Key,
  type Keys,
  list,
  mtu,
  open,
  port,
  requiredField,
  text,
  unread,
} from '../../../spec/key';
import type { FlatLayout } from '../../salt-part';

function switchRow(id: string, label: string, help: string): Key {
  return closed(help, { enabled: flag(help, { id, label, default: false }) });
}

const settings = {
  image: image('The image of calico-node.', {
    ...requiredField('calico-image', 'Node image'),
    default: 'calico/node',
  }),
  calicoctl_image: image(
    'The image from which calicoctl is copied.',
    requiredField('calicoctl-image', 'calicoctl image'),
  ),
  cni_image: image(
    'The image from which Calico’s CNI plug-in is copied.',
    requiredField('calico-cni-image', 'CNI image'),
  ),
  kube_controllers_image: image(
    'The image of Calico’s Kubernetes controllers.',
    requiredField('calico-controllers-image', 'Controllers image'),
  ),
  etcd: closed('The etcd cluster in which Calico keeps its data.', {
    members: list(
      'The etcd members.',
      open('An etcd member.', { host: host('Its address.'), port: port('Its client port.') }),
    ),
    ssl: switchRow(
      'calico-etcd-tls',
      'etcd TLS',
      'Encrypts the traffic to etcd. etcd and the API server change with Calico, since all three must agree.',
    ),
  }),
  mtu: mtu('The MTU of each pod’s interface. IP-in-IP needs 20 bytes of the host’s MTU.', {
    id: 'calico-mtu',
    label: 'MTU',
    placeholder: '1500',
  }),
  policy: switchRow('calico-policy', 'Network policy', 'Enforces Kubernetes network policies.'),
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

export const calicoKeys = closed('Calico routes pod traffic between the nodes.', {
  enabled: flag('Connects pods with Calico.', { default: false }),
  ...settings,
  calicoctl: open('calicoctl, while engine is calico.', { image: settings.calicoctl_image }),
  cni: open('The CNI plug-in, while engine is calico.', { image: settings.cni_image }),
  private_ip_range: unread(cidr('The formula has no key for Calico’s pod range.')),
});

export const calicoParameters: Keys = {
  calico_private_network: address('The first address of the pod range.'),
  calico_private_netmask: integer('The prefix length of the pod range, such as 16.'),
  calico_nat_outgoing: flag(
    'Traffic that leaves the cluster takes the node’s address. Without it, your routers must know the pod range.',
    requiredField('calico-nat', 'Outgoing NAT'),
  ),
  calico_ipip_mode: text('Tunnels pod traffic between nodes. CrossSubnet does so only across a router.', {
    ...requiredField('calico-ipip', 'IP-in-IP'),
    choices: ['Never', 'CrossSubnet', 'Always'],
  }),
};

const controllersImage = 'quay.io/calico/kube-controllers:v3.1.3';

export const calicoFlatLayout: FlatLayout = {
  keys: {
    ...settings,
    calico_network_backend: { ...settings.network_backend, movedTo: ['network_backend'] },
  },
  retired: {
    source: text('Where old revisions download calicoctl from.'),
    hash: text('The checksum of calicoctl, on old revisions.'),
  },
  images: { calicoctl_image: 'calicoctl', cni_image: 'cni' },
  movedEarly: 'etcd',
  lacks: {
    key: 'kube_controllers_image',
    value: controllersImage,
    note: `Formula 2018.11 runs Calico 3. Check that the Calico images match ${controllersImage}.`,
  },
};
