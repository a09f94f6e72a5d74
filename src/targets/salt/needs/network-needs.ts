import { numberOf } from '../../../spec/numbers';
import type { Value } from '../../../yaml/value';
import { has, is, type Need, not, on, onByDefault } from './need';

const calicoNode: Need = {
  when: [onByDefault('network:calico:systemd?')],
  values: 'host:name network:calico:image',
  mappings: 'network:calico:prometheus?',
  lists: 'network:volumes?',
};
const calicoEtcd: Need = { at: 'network:calico:etcd', values: 'members:[]:host,port', mappings: 'ssl?' };

/** Plugins that the first of a node's two halves sets up. */
const plugins: readonly Need[] = [
  {
    at: 'network:genie?',
    for: 'CNI-Genie',
    when: [on('enabled?')],
    texts: 'source source_hash',
    values: 'default_plugin?',
  },
  {
    at: 'network:sriov?',
    for: 'SR-IOV',
    when: [on('enabled?')],
    texts: 'source source_hash',
    values: 'interface subnet gateway',
  },
];

const isThree = (version: Value | undefined): boolean => version === undefined || numberOf(version) === 3;

export const masterNetworkNeeds: readonly Need[] = [
  {
    for: 'Calico',
    when: [on('network:calico?:enabled?')],
    also: [
      { for: 'Calico’s controllers', values: 'network:calico:kube_controllers_image' },
      calicoEtcd,
      { when: [not(has('/kubernetes:pool?'))], values: 'network:calico:calicoctl_image', also: [calicoNode] },
    ],
  },
  {
    for: 'Flannel',
    when: [on('network:flannel?:enabled?')],
    values: 'network:flannel:private_ip_range',
    mappings: 'network:flannel:flanneld_options? /kubernetes:common:addons:flannel?',
  },
  {
    at: 'network:opencontrail?',
    for: 'OpenContrail',
    when: [on('enabled?')],
    values: 'config:api:host',
    numbers: 'version?',
    also: [
      {
        when: [{ key: 'version?', holds: isThree }],
        values: 'private_ip_range',
        mappings: '/kubernetes:common:addons:contrail_network_controller',
      },
      {
        when: [not({ key: 'version?', holds: isThree })],
        values: 'message_queue:host database:members:[]:host collector:members:[]:host',
        mappings: 'identity /kubernetes:common:addons:contrail? /opencontrail?:config?:api?',
        also: [
          {
            at: 'message_queue',
            when: [on('use_ssl?')],
            values: 'ssl_version ssl_keyfile ssl_certfile ssl_ca_certs',
          },
          {
            at: '/kubernetes:common:addons:opencontrail',
            values: 'controller:image analyticsdb:image analytics:image kube_manager:image',
          },
        ],
      },
    ],
  },
  { when: [not(has('/kubernetes:pool?'))], also: plugins },
];

export const poolNetworkNeeds: readonly Need[] = [
  {
    for: 'Calico',
    when: [on('network:calico?:enabled?')],
    values: 'network:calico:calicoctl_image,cni_image,image host:name address apiserver:host,secure_port',
    mappings: 'network:calico:policy?',
    also: [calicoEtcd, calicoNode],
  },
  {
    at: 'network:opencontrail?',
    for: 'OpenContrail',
    when: [on('enabled?')],
    values: 'config:api:host',
    also: [{ when: [is('version?', '3.0', undefined)], values: 'cni_image' }],
  },
  { for: 'CNI-Genie', when: [on('network:genie?:enabled?')], values: 'host:name,domain?' },
  ...plugins,
];
