import {
  address,
  anything,
  cidr,
  closed,
  flag,
  host,
  image,
  type Keys,
  list,
  open,
  port,
  requiredField,
  secret,
  text,
} from '../../../spec/key';
import type { FlatLayout } from '../../salt-part';

const kubeManager: Keys = Object.fromEntries(
  'cluster_domain cluster_name cluster_network cluster_owner cluster_project cluster_service default_domain default_project nested_mode network_label service_label service_name'
    .split(' ')
    .map((name) => [
      name,
      anything(`The ${name.replace('_', ' ')} that OpenContrail’s controller is given.`),
    ]),
);

const settings = {
  ...kubeManager,
  public_pool: anything(
    'The floating IP pool of LoadBalancer services, as domain:project:network:pool. Its range is the public range.',
    {
      id: 'contrail-public-network',
      label: 'Public network',
      format: 'qualifiedName',
      placeholder: 'none',
      deliberate: true,
    },
  ),
  version: anything('Leave it unset for OpenContrail 3, and write 4.0 for OpenContrail 4.'),
  config: open('The OpenContrail controller.', {
    api: closed('The controller’s API.', {
      host: host(
        'The address of the OpenContrail controller’s API.',
        requiredField('contrail-api', 'Controller API address'),
      ),
      port: port('The port of the controller’s API.', { default: 8082 }),
    }),
  }),
  port: port('The port of the controller’s API, for the network controller.', { default: 8082 }),
  public_ip_range: cidr(
    'The range from which services take public addresses.',
    requiredField('contrail-public-range', 'Public range'),
  ),
  private_ip_range: cidr('The range from which pods take their addresses.'),
  public_network: text('The public network’s full name, as domain:project:network.', {
    ...requiredField('contrail-public-network', 'Public network'),
    format: 'qualifiedName',
  }),
  pod_subnets: text('The pod ranges of OpenContrail 4.', { default: '10.32.0.0/12' }),
  collector: open('The analytics collectors.', { members: list('Each collector’s host and port.') }),
  database: open('The configuration database.', {
    members: list('Each database node’s host and port.'),
    password: secret('The database password.'),
  }),
  identity: open('Keystone.', { auth_password: secret('The Keystone password.') }),
  message_queue: open('RabbitMQ.', {
    host: text('The address of the controller’s RabbitMQ.', requiredField('contrail-queue', 'Message queue')),
    port: port('The RabbitMQ port.', { default: 5672 }),
    user: text('The RabbitMQ user.', { default: 'guest' }),
    password: secret('The RabbitMQ password.'),
  }),
} satisfies Keys;

export const contrailKeys = closed('OpenContrail carries pod traffic through a vRouter on each node.', {
  enabled: flag('Connects pods with OpenContrail.', { default: false }),
  cni_image: image(
    'The image from which OpenContrail 3’s CNI plug-in is copied.',
    requiredField('contrail-cni-image', 'CNI image'),
  ),
  ...settings,
});

export const contrailParameters: Keys = {
  opencontrail_control_address: address('The address of the OpenContrail controller’s API.'),
};

export const contrailFlatLayout: FlatLayout = {
  keys: settings,
  retired: { service_subnets: text('The service ranges of OpenContrail 4, on old revisions.') },
  images: { cni_image: 'contrail_cni' },
};
