import { addonNeeds } from './addon-needs';
import { controlNeeds } from './control-needs';
import { has, is, type Need, not, on, onByDefault } from './need';
import { masterNetworkNeeds, poolNetworkNeeds } from './network-needs';

const kubelet: Need = {
  for: 'the kubelet',
  isOfLatest: true,
  values: 'kubelet:address,allow_privileged host:name apiserver:secure_port',
  mappings: 'kubelet:daemon_opts?',
  also: [
    { minors: [8, Infinity], values: 'kubelet:fail_on_swap' },
    {
      at: '/kubernetes:common',
      values: 'hyperkube:image cluster_name addons:dns:server logrotate?',
      texts: 'addons:dns:domain',
      mappings: 'addons:virtlet?',
      also: [
        { at: 'cni?', for: 'the CNI plugins', texts: 'plugins:source,hash' },
        {
          for: 'containerd',
          when: [on('containerd?:enabled?')],
          texts: 'containerd:crictl:source,hash containerd:package?',
          values: 'hyperkube:pause_image',
        },
        {
          at: 'cloudprovider?',
          for: 'the cloud provider',
          when: [on('enabled?')],
          values: 'provider',
          also: [
            {
              when: [is('provider', 'openstack')],
              values: 'params:auth_url,username,password,region,subnet_id',
              also: [{ when: [has('params:tenant_name?')], values: 'params:domain_name' }],
            },
          ],
        },
      ],
    },
  ],
};

const apiServer: Need = {
  for: 'the API server',
  values:
    'apiserver:address,insecure_address,insecure_port,secure_port service_addresses ca etcd:members:[]:host verbosity? /kubernetes:common:cluster_name',
  mappings: 'apiserver:daemon_opts? scheduler?:daemon_opts? controller_manager?:daemon_opts? auth?',
  also: [
    {
      for: 'the API server’s tokens',
      when: [onByDefault('auth?:token?:enabled??')],
      values: 'token:admin,kubelet,kube_proxy,scheduler,controller_manager,dns auth?:token?:user?:*:token',
      lists: 'auth?:token?:user?:*:groups?',
      also: ['logging', 'monitoring'].map((name) => ({
        when: [has(`/kubernetes:common:addons:${name}??`)],
        values: `token:${name}`,
      })),
    },
    {
      for: 'the API server’s passwords',
      when: [onByDefault('auth?:basic?:enabled??')],
      values: 'admin:username,password auth?:basic?:user?:*:password',
      lists: 'auth?:basic?:user?:*:groups?',
    },
    { when: [on('auth?:proxy?:enabled??')], values: 'auth:proxy:header:user,group,extra' },
    { isOfLatest: true, when: [onByDefault('auth?:ssl?:enabled??')], texts: 'ca' },
    {
      when: [not(onByDefault('container?'))],
      values: 'apiserver:bind_address? apiserver:daemon_opts?:* auth?:mode? etcd:members:[]:port?',
      mappings: 'etcd:ssl?',
      also: [
        { for: 'the scheduler', isOfLatest: true, values: '/kubernetes:pool:apiserver:host,secure_port' },
      ],
    },
  ],
};

const master: Need = {
  at: 'master?',
  for: 'a control node',
  mappings: 'network',
  also: [
    { isOfLatest: true, mappings: 'storage network:calico?,flannel?,opencontrail?,genie?,sriov?' },
    {
      when: [on('enabled')],
      also: [
        kubelet,
        apiServer,
        { for: 'the namespaces', present: 'namespace:*:enabled' },
        {
          at: 'registry:secret??:*',
          for: 'a registry’s secret',
          values: 'namespace',
          also: [{ when: [on('enabled')], values: 'key' }],
        },
        {
          at: 'label?:*',
          for: 'a node’s label',
          values: 'node key',
          also: [{ when: [on('enabled')], values: 'value' }],
        },
        {
          at: 'storage?',
          for: 'GlusterFS',
          when: [is('engine??', 'glusterfs')],
          values: 'port members:[]:host,port',
        },
        { isOfLatest: true, also: [...masterNetworkNeeds, addonNeeds] },
      ],
    },
  ],
};

const pool: Need = {
  at: 'pool?',
  for: 'a Kubernetes node',
  mappings: 'network',
  also: [
    {
      isOfLatest: true,
      mappings: 'network:calico?,flannel?,opencontrail?,genie?,sriov? /kubernetes:common:addons:virtlet?',
    },
    {
      for: 'kube-proxy',
      when: [onByDefault('kube_proxy?:enabled?')],
      mappings: 'proxy?:daemon_opts?',
      also: [
        {
          when: [not(onByDefault('container?'))],
          values:
            'apiserver:host,secure_port verbosity? proxy?:daemon_opts?:* /kubernetes:common:cluster_name',
          also: [
            {
              when: [not(on('enabled')), not(on('/kubernetes:master?:enabled?'))],
              fault: ['enabled', 'is off while kube_proxy:enabled is not'],
            },
          ],
        },
        {
          isOfLatest: true,
          when: [onByDefault('container?')],
          values: 'apiserver:host',
          also: [
            { when: [on('apiserver:insecure:enabled')], values: 'apiserver:insecure_port' },
            { when: [not(on('apiserver:insecure:enabled'))], values: 'apiserver:secure_port' },
          ],
        },
      ],
    },
    {
      isOfLatest: true,
      when: [on('enabled')],
      also: [
        {
          when: [not(has('/kubernetes:master?'))],
          for: 'the kubelet',
          values: 'kubelet:frequency apiserver:host',
          also: [
            kubelet,
            {
              at: '/kubernetes:common:addons:virtlet?',
              for: 'Virtlet',
              when: [on('enabled?')],
              values: 'criproxy_version?,criproxy_source?',
            },
          ],
        },
        ...poolNetworkNeeds,
      ],
    },
  ],
};

/** From the templates of salt-formula-kubernetes. */
export const kubernetesNeeds: Need = {
  for: 'Kubernetes',
  also: [
    {
      when: ['master?', 'pool?', 'control?'].map((key) => not(has(key))),
      fault: ['pool', 'is not set, nor is master or control'],
    },
    { at: 'common?,control?,monitoring?', when: [on('.')], mappings: '.' },
    master,
    pool,
    controlNeeds,
  ],
};
