import { saltParts } from '../../../engines/salt-parts';
import {
  address,
  domain,
  flag,
  host,
  hostname,
  integer,
  type Key,
  type Keys,
  secret,
  text,
} from '../../../spec/key';
import { entriesOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { hostParameters, networkParameter } from '../../linux/parameter-keys';

const identity = { isIdentity: true };
const deliberate = { required: true, deliberate: true };

/** keepalived's instance, which would refer to the parameter, may be in a layer that the model lacks. */
const hasUnseenVip = (pillar: Value | undefined): boolean =>
  dig(pillar, 'kubernetes', 'master') !== undefined &&
  entriesOf(dig(pillar, 'keepalived', 'cluster', 'instance')).length === 0;

export const parameterKeys: Keys = {
  ...hostParameters,
  cluster_local_address: address('The address on which this node’s clustered services listen.', identity),
  cluster_vip_address: address('The address that this node shares with its peers.'),
  salt_master_host: host('Where this node finds the Salt master.'),
  reclass_config_master: host('The Salt master’s address, as written into generated node files.'),
  infra_config_hostname: hostname('The Salt master’s hostname. Its node file and host entry follow.', {
    id: 'master:hostname',
    label: 'Hostname',
    ...deliberate,
  }),
  infra_config_address: address('The Salt master’s address on the control network.'),
  infra_config_deploy_address: address('The Salt master’s address on the deploy network.'),
  salt_minion_ca_host: text('The node that signs certificates, usually the Salt master.'),
  salt_minion_ca_authority: text('The name of the certificate authority on that node.'),
  linux_system_codename: text('The Ubuntu release, such as xenial.'),
  kubernetes_control_address: address(
    'The API’s address, which moves between the control nodes. Certificates and host entries follow.',
    { id: 'vip', label: 'API address (VIP)', ...deliberate },
  ),
  kubernetes_control_hostname: hostname('The name of the API’s address.'),
  kubernetes_internal_api_address: address('The API’s address for pods: the first of the service range.'),
  kubernetes_cluster_domain: domain('The DNS domain of services and pods, such as cluster.local.'),
  kubernetes_hyperkube_image: text('The hyperkube image. Its tag decides the Kubernetes version.'),
  kubernetes_addon_namespace: text(
    'Salt creates this namespace, for Virtlet and an engine’s network controller. The formula ties the other add-ons to theirs.',
    { id: 'addon-namespace', label: 'Add-on namespace', format: 'hostname', ...deliberate },
  ),
  kubernetes_admin_user: text('The administrator’s user name.'),
  kubernetes_admin_password: secret('The administrator’s password.'),
  kubernetes_docker_package: text('The Docker package, with an optional =version.'),
  kubelet_fail_on_swap: flag('Stops the kubelet from starting on a node that has swap turned on.'),
  etcd_initial_token: secret('The token that tells this etcd cluster from others while it forms.'),
  keepalived_vip_interface: text('The control nodes’ device that carries the VIP.', {
    id: 'vip-interface',
    label: 'VIP interface',
    format: 'interface',
    required: true,
    namesDevice: { user: 'The VIP', isUsed: hasUnseenVip },
  }),
  keepalived_vip_priority: integer('The running node with the highest priority holds the VIP.'),
  keepalived_vip_virtual_router_id: integer('Tells this VIP from others on the same network, from 1 to 255.'),
  keepalived_vip_password: secret('The password with which the holders of the VIP recognise each other.'),
  ...Object.fromEntries([...saltParts.values()].flatMap(({ parameters = {} }) => Object.entries(parameters))),
};

const spaced = (name = ''): string => name.replace(/[_-]/g, ' ');

const patterns: [RegExp, (first?: string, second?: string) => Key][] = [
  [/^cluster_node(\d+)_address$/, (n) => address(`The address of member ${n} of this node’s cluster.`)],
  [/^(.+_node\d+)_hostname$/, (node) => hostname(`The hostname of ${spaced(node)}.`)],
  [/^(.+_node\d+)_address$/, (node) => address(`The address of ${spaced(node)} on the control network.`)],
  [
    /^(.+_node\d+)_(\w+)_address$/,
    (node, net) => address(`The address of ${spaced(node)} on the ${net} network.`),
  ],
  [/^(\w+)_vlan$/, (net) => integer(`The VLAN id of the ${net} network, from 1 to 4094.`)],
  [/^dns_server\d+$/, () => address('A nameserver of the nodes.')],
  [/^kubernetes_(.+)_token(?:_generated)?$/, (user) => secret(`The API token of ${spaced(user)}.`)],
  [/^kubernetes_(.+)_image$/, (name) => text(`The image of ${spaced(name)}.`)],
  [/^kubernetes_(.+)_enabled$/, (name) => flag(`Turns ${spaced(name)} on.`)],
  [
    /^(.+)_(password|token|secret)(?:_generated|_hash)?$/,
    (name, kind) => secret(`The ${kind} of ${spaced(name)}.`),
  ],
];

/** A parameter that MCP models commonly define, by its name or by the pattern that the name follows. */
export function describeParameter(name: string): Key | undefined {
  if (Object.hasOwn(parameterKeys, name)) return parameterKeys[name];
  for (const [pattern, describe] of patterns) {
    const match = pattern.exec(name);
    if (match) return describe(match[1], match[2]);
  }
  return networkParameter(name);
}
