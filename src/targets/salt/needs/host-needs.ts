import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { has, is, type Need, not, on, onByDefault, type Proviso } from './need';

const hasOvsBridge: Proviso = {
  key: 'interface?',
  holds: (all) =>
    entriesOf(all).some(([, each]) => dig(each, 'type') === 'ovs_bridge' && dig(each, 'managed') !== false),
};

const isOnOvsBridge: Proviso = {
  key: '/linux:network:interface',
  holds: (all, path = []) =>
    entriesOf(all).some(
      ([key, each]) =>
        textOf(dig(each, 'type'))?.endsWith('ovs_bridge') &&
        (dig(each, 'name') ?? key) === dig(all, ...path.slice(-1), 'bridge'),
    ),
};

const networkInterface: Need = {
  at: 'interface?:*',
  for: '/etc/network/interfaces',
  texts: 'type',
  values: 'name? route?:*:address,netmask',
  also: [
    {
      when: [onByDefault('managed?')],
      also: [
        {
          when: [
            not(
              is(
                'type',
                'ovs_bridge',
                'ovs_bond',
                'ovs_port',
                'dpdk_ovs_bridge',
                'dpdk_ovs_bond',
                'dpdk_ovs_port',
              ),
            ),
          ],
          present: 'enabled',
          also: [
            { when: [has('address?')], values: 'address netmask' },
            { when: [has('enable_ipv6?'), has('ipv6ipaddr?')], values: 'ipv6gateway ipv6netmask' },
            { when: [is('type', 'slave')], values: 'master' },
            { when: [is('type', 'bond')], present: 'slaves', values: 'mode' },
            { when: [is('type', 'bridge')], lists: 'use_interfaces' },
          ],
        },
        { when: [is('type', 'ovs_bridge'), has('address?')], values: 'netmask' },
        { when: [is('type', 'ovs_bond')], values: 'bridge slaves mode' },
        {
          when: [is('type', 'ovs_port')],
          values: 'bridge',
          also: [
            {
              when: [has('bridge?'), not(isOnOvsBridge)],
              fault: ['bridge', 'names no ovs_bridge of the node'],
            },
            { when: [is('port_type?', 'patch')], values: 'peer' },
            { when: [not(is('port_type?', 'patch')), is('proto?', 'static')], values: 'address netmask' },
          ],
        },
      ],
    },
  ],
};

const linuxNetwork: Need = {
  at: 'network?',
  for: 'the network',
  when: [on('.')],
  mappings: 'host? interface? openvswitch?',
  also: [
    { at: '/linux:system?,storage?,monitoring?', when: [on('.')], mappings: '.' },
    {
      when: [on('enabled')],
      values: 'remove_iface_files?:[]',
      also: [
        { for: 'the host name', when: [has('hostname?')], values: 'hostname /linux:system:name' },
        { at: 'host?:*', for: '/etc/hosts', when: [has('names??')], values: 'address', texts: 'names:[]' },
        { for: '/etc/hosts', when: [on('purge_hosts?')], values: 'host?:*:address', lists: 'host?:*:names' },
        { at: 'resolv?', for: '/etc/resolv.conf', lists: 'dns' },
        {
          at: 'proxy?',
          for: 'APT’s proxy',
          when: [not(is('host?', 'none', undefined))],
          values: 'host port',
        },
        networkInterface,
        {
          for: 'Open vSwitch',
          when: [hasOvsBridge, is('bridge?', 'none', undefined)],
          fault: ['bridge', 'is not openvswitch, though an interface is an ovs_bridge'],
        },
      ],
    },
  ],
};

const docker: Need = {
  at: 'host?',
  for: 'Docker',
  when: [on('.'), on('enabled?')],
  mappings: 'options proxy?',
  lists: 'insecure_registries?',
  also: [
    { at: 'proxy?', for: 'Docker’s proxy', when: [on('enabled?'), on('no_proxy?')], lists: 'no_proxy' },
    { at: 'registry?:*', for: 'the login to a registry', values: 'user password address?' },
  ],
};

const etcd: Need = {
  at: 'server?',
  for: 'etcd',
  when: [on('.'), on('enabled')],
  mappings: 'source?',
  values: 'bind:host members:[]:name,host setup?:*:value',
  texts: 'setup?:*:key',
  also: [
    {
      when: [is('engine?', 'kubernetes'), is('source?:engine?', 'pkg', undefined)],
      fault: ['engine', 'is kubernetes while etcd comes from a package'],
    },
    { when: [is('source?:engine?', 'docker_hybrid')], values: 'image?' },
    { when: [not(has('proxy?'))], values: 'token /linux:system:name' },
    { when: [not(is('engine?', 'kubernetes'))], mappings: 'ssl?' },
    { when: [is('engine?', 'kubernetes'), not(is('bind:host', '127.0.0.1'))], values: 'host' },
  ],
};

const isShippedScript: Proviso = {
  key: 'name?',
  holds: (name, path) =>
    ['check_mysql_cluster', 'check_pidof', 'check_port'].some((each) => each === (name ?? path?.at(-1))),
};

const keepalived: Need = {
  at: 'cluster',
  for: 'keepalived',
  when: [on('enabled')],
  also: [
    { at: 'vrrp_scripts?:*', values: 'name?', also: [{ when: [not(isShippedScript)], present: 'content' }] },
    {
      at: 'instance?:*',
      for: 'a virtual address',
      also: [
        { at: 'notify_action?:master,backup,fault', when: [on('.')], lists: '.' },
        {
          when: [onByDefault('enabled?')],
          values: 'interface virtual_router_id priority password',
          lists: 'addresses? virtual_routes? virtual_rules?',
          also: [
            { when: [not(has('addresses?'))], values: 'address' },
            { when: [has('unicast_src_ip?')], lists: 'unicast_peer?' },
          ],
        },
      ],
    },
  ],
};

/** The types of listener whose options the formula writes itself. */
const readyMade =
  'http rabbitmq mysql pgsql horizon general-service openstack-service heat contrail-config contrail-api contrail-analytics stats admin';

const listener: Need = {
  at: 'listen?:*',
  for: 'a listener of HAProxy',
  also: [
    {
      when: [onByDefault('enabled?')],
      lists: 'binds',
      also: [
        {
          when: [is('format?', 'listen', undefined)],
          values: 'binds:[]:address,port servers?:[]:name,host',
          numbers: 'servers?:[]:port',
          also: [
            { when: [is('type?', 'contrail-config')], values: 'user password' },
            { when: [is('type?', 'stats'), has('user?')], values: 'password' },
            {
              when: [not(is('type?', ...readyMade.split(' ')))],
              mappings: 'timeout? acl? health-check?:*',
              values: 'http_request?:[]:action http_response?:[]:action http_check?:[]:action',
              lists: 'options? sticks? reqadd? reqirep? health-check?:*:options?',
            },
          ],
        },
      ],
    },
    {
      when: [is('format?', 'end')],
      values: 'binds:[]:address,port servers?:[]:host,port acls?:[]:name acls?:[]:servers?:[]:host,port',
      mappings: 'rate_limit?',
      lists: 'options? redirects?:[]:conditions?',
      also: [
        { values: 'acls?:[]:conditions?:[]:type,condition' },
        { at: 'redirects?:[]', when: [on('conditions?')], values: 'location conditions:[]:type,condition' },
      ],
    },
  ],
};

const haproxy: Need = {
  at: 'proxy?',
  for: 'HAProxy',
  when: [on('enabled')],
  mappings: 'cpu_map? timeout? global?',
  also: [listener],
};

/** From the templates of the linux.network, docker.host, etcd.server, keepalived and haproxy states. */
export const hostNeeds: Readonly<Record<string, Need>> = {
  linux: linuxNetwork,
  docker,
  etcd,
  keepalived,
  haproxy,
};
