import type { Path } from '../../yaml/value';
import type { Section } from './sections';

// The first that matches wins.
const sectionsByPath: readonly (readonly [RegExp, Section])[] = [
  [/^linux:network:(resolv|interface:[^:]+:route)(:|$)/, 'routes'],
  [/^linux:network:interface(:|$)/, 'interfaces'],
  [/^docker:|^_param:kubernetes_docker_package$/, 'docker'],
  [/^kubernetes:(pool|master):(kubelet|verbosity|unschedulable)(:|$)/, 'kubelet'],
  [/^_param:(kubelet_|kubernetes_master_unschedulable$)/, 'kubelet'],
  [/^kubernetes:(pool|master):network(:|$)|^etcd:server:setup:calico|^opencontrail:/, 'engine'],
  [/^_param:(kubernetes_)?(calico|flannel|opencontrail)_/, 'engine'],
  [
    /^kubernetes:common:(addons:(core)?dns:(server|domain)|hyperkube:image|cluster_(domain|name))$/,
    'cluster',
  ],
  [/^kubernetes:common:(addons|containerd|cloudprovider)(:|$)/, 'addons'],
  [/^_param:(kubernetes_control|cluster)_node\d+_/, 'control'],
  [/^_param:kubernetes_compute_node\d+_/, 'compute'],
  [/^kubernetes:(pool|master):(service_addresses|cluster_(dns|domain)|token|admin)(:|$)/, 'cluster'],
  [/^kubernetes:(pool|master):apiserver:(internal_address|vip_address|host)$/, 'cluster'],
  [/^etcd:server:(bind|token)(:|$)|^keepalived:/, 'cluster'],
  [/^_param:(cluster_|infra_config_|keepalived_|\w+_network_(subnet|netmask|gateway)$)/, 'cluster'],
  [/^_param:kubernetes_(version|hyperkube_|control_address|service_|internal_api_|cluster_)/, 'cluster'],
  [/^_param:.*_(password|token)(_generated)?$/, 'cluster'],
];

/** The section whose form holds a pillar key. Go there with `navigate({ section, field: path.join(':') })`. */
export function sectionOfPath(path: Path): Section | undefined {
  const text = path.join(':');
  return sectionsByPath.find(([pattern]) => pattern.test(text))?.[1];
}
