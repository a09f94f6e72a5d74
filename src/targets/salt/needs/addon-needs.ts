import { isMapping } from '../../../yaml/value';
import { is, type Need, on } from './need';

/** Some add-ons must say whether they are on, once they are there at all. */
function addon(name: string, label: string, need: Need, enabled: 'enabled' | 'enabled?' = 'enabled'): Need {
  return { at: `${name}?`, for: label, when: [on(enabled)], ...need };
}

const severalReplicas = (key: string): Need['when'] => [
  { key, holds: (value) => value !== undefined && value !== 1 },
];

const etcdOfCoreDns: Need = {
  for: 'the etcd of CoreDNS',
  values: 'coredns:etcd:client_address,version,base_image,operator_image',
};

const clusterDns: readonly Need[] = [
  {
    for: 'CoreDNS',
    minors: [11, Infinity],
    values: 'coredns:namespace,image,server,domain',
    also: [
      { when: [on('externaldns:enabled'), is('externaldns:provider?', 'coredns')], ...etcdOfCoreDns },
      {
        when: [on('/kubernetes:master:federation:enabled')],
        values: '/kubernetes:master:federation:name',
        also: [etcdOfCoreDns],
      },
    ],
  },
  {
    for: 'kube-dns',
    minors: [0, 10],
    values: 'coredns?:namespace?',
    mappings: 'dns:autoscaler',
    also: [{ when: [on('dns:dnsmasq?')], mappings: 'dns:dnsmasq' }],
  },
];

const storageClass: Need = {
  at: 'storageclass?:*',
  for: 'a storage class',
  texts: 'provisioner',
  values: 'name?',
  also: [
    { when: [is('provisioner', 'aws-ebs', 'rbd')], values: 'name', present: 'default' },
    { when: [is('provisioner', 'rbd')], texts: 'user_key', values: 'user_id pool', present: 'monitors' },
    {
      when: [is('provisioner', 'nfs')],
      values: 'spec:name spec:nfs:path,server',
      also: [{ at: 'spec:capacity?', when: [{ key: '.', holds: isMapping }], values: 'storage' }],
      lists: 'spec:access_modes?',
    },
  ],
};

export const addonNeeds: Need = {
  at: '/kubernetes:common',
  for: 'the add-ons',
  mappings: 'monitoring',
  also: [
    {
      at: 'addons',
      mappings: 'ingress-nginx?',
      also: [
        ...clusterDns,
        storageClass,
        addon('alertmanager', 'Alertmanager', { mappings: 'bind? dir?' }),
        addon('dashboard', 'the dashboard', {}),
        addon('heapster_influxdb', 'Heapster', { values: 'public_ip' }),
        addon('helm', 'Helm', { values: 'tiller_image' }),
        addon('netchecker', 'Netchecker', {
          values: 'namespace port interval agent_image server_image',
          mappings: '/kubernetes:common:addons:contrail_network_controller?',
        }),
        addon('prometheus', 'Prometheus', {
          mappings: 'server:bind,config server:resources:limits,requests',
        }),
        addon('virtlet', 'Virtlet', { values: 'namespace image' }, 'enabled?'),
        addon(
          'metallb',
          'MetalLB',
          { lists: 'addresses?', also: [{ when: [is('protocol?', 'bgp')], mappings: 'peers?:[]' }] },
          'enabled?',
        ),
        addon(
          'externaldns',
          'ExternalDNS',
          {
            values: 'namespace image domain provider',
            also: [
              { when: [is('provider', 'designate')], texts: 'designate_os_options:*' },
              { when: [is('provider', 'aws')], texts: 'aws_options:*' },
              { when: [is('provider', 'google')], texts: 'google_options:project,*' },
            ],
          },
          'enabled?',
        ),
        addon(
          'fluentd',
          'Fluentd',
          {
            mappings:
              'aggregator:bind aggregator:config:output:elasticsearch aggregator:resources:limits,requests',
            also: [{ when: severalReplicas('replicas?'), values: 'aggregator:replicas' }],
          },
          'enabled?',
        ),
        addon(
          'telegraf',
          'Telegraf',
          {
            values: 'image resources:limits:memory resources:requests:memory',
            present: 'agent',
            mappings: 'global_tags?',
          },
          'enabled?',
        ),
      ],
    },
  ],
};
