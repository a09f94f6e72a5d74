import { runsKubelet } from '../../spec/cluster-node';
import type { NodeSpec } from '../../spec/node-spec';
import type {
  Certificate,
  Connection,
  Effective,
  Flags,
  Program,
  ProgramSpec,
  SharedSetting,
  Socket,
  VrrpInstance,
} from '../../spec/programs';
import {
  asPort,
  byDefault,
  commonSharedSettings,
  dockerCgroupDriver,
  flagsAt,
  kubernetesSockets,
  socketOn,
  splitEndpoint,
  textOr,
} from '../../spec/read-programs';
import { textAt } from '../../spec/sourced';
import { textsOf } from '../../yaml/plain';
import { dig, type Path, type Value } from '../../yaml/value';
import { runsHaproxy } from './render/balancer';
import { criPlugin } from './render/containerd-refusals';
import { adminHost, endpointHost } from './render/endpoint';
import { apiServerPort } from './render/paths';
import { Reading } from './render/reading';

const key = (name: string): Path => ['kubeadm', ...name.split(':')];

/** A field of a configuration, the flag of the same meaning, and what kubeadm leaves it at. */
type Fields = readonly (readonly [field: string, flag: string, usual?: string])[];

const kubeletFields: Fields = [
  ['address', 'address'],
  ['port', 'port', '10250'],
  ['readOnlyPort', 'read-only-port'],
  ['healthzBindAddress', 'healthz-bind-address', '127.0.0.1'],
  ['healthzPort', 'healthz-port', '10248'],
  ['authentication:anonymous:enabled', 'anonymous-auth'],
  ['authorization:mode', 'authorization-mode'],
  ['cgroupDriver', 'cgroup-driver', 'systemd'],
  ['clusterDomain', 'cluster-domain'],
  ['failSwapOn', 'fail-swap-on', 'true'],
  ['memorySwap:swapBehavior', 'swap-behavior'],
  ['maxPods', 'max-pods'],
  ['registerNode', 'register-node'],
  ['resolvConf', 'resolv-conf', '/run/systemd/resolve/resolv.conf'],
];

const proxyFields: Fields = [
  ['clusterCIDR', 'cluster-cidr'],
  ['healthzBindAddress', 'healthz-bind-address', '0.0.0.0'],
  ['metricsBindAddress', 'metrics-bind-address', '127.0.0.1'],
];

const proxyPorts = { 'healthz-port': '10256', 'metrics-port': '10249' };

const onLoopback = (port: string): Record<string, string> => ({
  'bind-address': '127.0.0.1',
  'secure-port': port,
});

function readFlags(pillar: Value, spec: NodeSpec): Map<Program, Flags> {
  if (!runsKubelet(spec)) return new Map();
  const fields = (home: string, rows: Fields): [string, Effective][] =>
    rows.flatMap(([field, flag, usual]): [string, Effective][] => {
      const path = key(`${home}:${field}`);
      const text = usual === undefined ? textAt(pillar, path) : textOr(pillar, path, usual);
      return text ? [[flag, text]] : [];
    });
  const extra = (home: string, usual?: Record<string, string>): Flags =>
    new Map(flagsAt(pillar, key(`cluster:${home}:extraArgs`), usual));
  const all = new Map<Program, Flags>([
    ['the kernel', new Map(flagsAt(pillar, key('machine:sysctl')))],
    [
      'the kubelet',
      new Map([...fields('kubelet', kubeletFields), ...flagsAt(pillar, key('node:kubeletExtraArgs'))]),
    ],
    ['kube-proxy', new Map([...flagsAt(null, key('proxy'), proxyPorts), ...fields('proxy', proxyFields)])],
  ]);
  if (spec.role !== 'control') return all;
  if (spec.etcd) all.set('etcd', extra('etcd:local'));
  const usual = { 'secure-port': String(apiServerPort), 'service-node-port-range': '30000-32767' };
  return all
    .set('the API server', extra('apiServer', usual))
    .set('the controller manager', extra('controllerManager', onLoopback('10257')))
    .set('the scheduler', extra('scheduler', onLoopback('10259')));
}

function endpointPort(pillar: Value, { api }: NodeSpec): Effective {
  return textOr(pillar, key('endpoint:port'), api.port ?? '');
}

function readSockets(pillar: Value, spec: NodeSpec): Socket[] {
  const fixed = (text: string): Effective => byDefault(text, key('node:role'));
  const etcd = (spec.etcd ? ['2379', '2380', '2381'] : []).map((port) => ['etcd', port] as const);
  return [
    ...[['SSH', '22'] as const, ...etcd].flatMap(([program, port]) =>
      socketOn(undefined, fixed(port), { program }),
    ),
    ...kubernetesSockets(spec.flags),
    ...(runsHaproxy(new Reading(pillar))
      ? socketOn(spec.api.isOnLoopback ? fixed('127.0.0.1') : undefined, endpointPort(pillar, spec), {
          program: 'HAProxy',
          service: 'the API',
          isBalancer: true,
        })
      : []),
  ];
}

/** It takes the place of the one that follows from `kubeadm:endpoint`. */
function givenEndpoint(pillar: Value): ReturnType<typeof splitEndpoint> | undefined {
  const given = textAt(pillar, key('cluster:controlPlaneEndpoint'));
  return given?.value ? splitEndpoint(given) : undefined;
}

function readConnections(pillar: Value, spec: NodeSpec): Connection[] {
  const service = 'the API';
  const usualPort = byDefault(apiServerPort, key('endpoint:members'));
  const backEnds = spec.api.backEnds.flatMap(({ host }): Connection | [] =>
    host ? { client: 'HAProxy', service, host, port: usualPort } : [],
  );
  const [host, port] = (runsKubelet(spec) && givenEndpoint(pillar)) || [];
  if (!host) return backEnds;
  const tls = byDefault(true, host.path);
  const endpoint = { value: endpointHost(new Reading(pillar)).text(), path: key('endpoint:address') };
  return [
    ...backEnds,
    {
      client: 'the kubelet',
      service,
      host,
      port: port ? asPort(port) : { ...host, value: apiServerPort },
      tls,
    },
    { client: 'the playbook', service, host: endpoint, tls },
  ];
}

/** Unless the endpoint is replaced, kubeadm puts in all that is dialled. */
function readCertificates(pillar: Value, { role }: NodeSpec): Certificate[] {
  const [host] = givenEndpoint(pillar) ?? [];
  if (!host || role !== 'control') return [];
  const further = textsOf(dig(pillar, ...key('cluster:apiServer:certSANs')));
  const admins = adminHost(new Reading(pillar))?.text() ?? [];
  return [{ service: 'the API', value: [host.value, ...further].concat(admins), path: host.path }];
}

function readVrrp(pillar: Value, { virtualAddresses }: NodeSpec): VrrpInstance[] {
  return virtualAddresses.map(({ value, device, routerId = '' }) => ({
    name: 'kubernetes_api',
    addresses: [value],
    routerId: textOr(pillar, key('endpoint:routerId'), routerId),
    device: device?.value,
  }));
}

function readSharedSettings(pillar: Value, spec: NodeSpec): SharedSetting[] {
  if (!runsKubelet(spec)) return [];
  const lost = 'some nodes do not reach the API';
  const domain = ['The cluster’s DNS domain', 'pods do not find services by name'] as const;
  const rows = [
    [textOr(pillar, key('endpoint:balancer'), 'keepalived'), 'The kind of load balancer', lost],
    [textAt(pillar, key('endpoint:address')), 'The endpoint’s address', lost],
    [endpointPort(pillar, spec), 'The endpoint’s port', lost],
    [textOr(pillar, key('cluster:networking:dnsDomain'), 'cluster.local'), ...domain],
    [spec.flags.get('the kubelet')?.get('cluster-domain'), ...domain],
  ] as const;
  return [
    ...commonSharedSettings(spec),
    ...rows.flatMap(([text, name, effect]) => (text?.value ? { ...text, name, effect } : [])),
  ];
}

const systemdCgroup = [
  ...key('runtime:containerd:plugins'),
  criPlugin,
  ...['containerd', 'runtimes', 'runc', 'options', 'SystemdCgroup'],
];

function readCgroupDriver(pillar: Value, { runtime }: NodeSpec): ProgramSpec['cgroupDriver'] {
  const options = key('runtime:docker:exec-opts');
  // A list of options replaces ours, and Docker's own choice under cgroup v2 is systemd too.
  if (runtime === 'Docker') return dockerCgroupDriver(pillar, options) ?? byDefault('systemd', options);
  const isOff = dig(pillar, ...systemdCgroup) === false;
  return { value: isOff ? 'cgroupfs' : 'systemd', path: systemdCgroup, isDefault: !isOff, isAdopted: true };
}

export const programReaders = {
  flags: readFlags,
  sockets: readSockets,
  connections: readConnections,
  certificates: readCertificates,
  vrrp: readVrrp,
  sharedSettings: readSharedSettings,
  cgroupDriver: readCgroupDriver,
  // The playbook turns swap off unless the kubelet allows it.
  swap: () => [],
};
