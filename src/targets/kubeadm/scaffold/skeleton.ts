import { paramReference } from '../../../edit/sources';
import { clusterFolder } from '../../../project/class-names';
import { addressParam, ipv6Side } from '../../../project/network-names';
import type { Files } from '../../../reclass/files';
import { fromPlain } from '../../../yaml/plain';
import { printYaml } from '../../../yaml/print';
import { type AddressPlan, optionSubnet } from '../../address-plan';
import {
  type ClusterOptions,
  numberedHostname,
  offsets,
  rangeOptions,
  rangesIn,
} from '../../cluster-options';
import { nicLayoutOf } from '../../linux/nic-layouts';
import { networkEdits, setKey, setParam, skeletonClasses, withClusterName } from '../../skeleton-classes';
import { addOnsClass } from '../charts/add-ons-class';
import readme from './readme.md?raw';

const templates = import.meta.glob<string>('./skeleton/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const nameservers = {
  ipv4: ['8.8.8.8', '8.8.4.4'],
  dual: ['8.8.8.8', '2001:4860:4860::8888'],
  ipv6: ['2001:4860:4860::8888', '2001:4860:4860::8844'],
};

/** A cluster of one control node, with no network engine yet. */
export function kubeadmSkeleton(options: ClusterOptions, plan: AddressPlan): Files {
  const { name, domain } = options;
  const networks = networkEdits(plan);
  const hostname = numberedHostname('control', 1, options.control);
  const addresses = plan.takeOnEach(offsets.control);
  const settings = 'kubernetes/init.yml';
  const edits = [
    ...networks,
    setParam('infra/init.yml', 'cluster_name', name),
    setParam('infra/init.yml', 'cluster_domain', domain),
    setKey('infra/init.yml', 'kubeadm:machine:user', options.sshUser),
    setKey('infra/init.yml', 'linux:network:interface', nicLayoutOf(options).interfaces),
    setParam(
      settings,
      'kubernetes_control_address',
      plan.take(optionSubnet(options[rangeOptions(options, 'controlNetwork')[0]]), offsets.vip),
    ),
    setKey(settings, 'kubeadm:endpoint:members', fromPlain({ [hostname]: addresses.control })),
    setKey(settings, 'kubeadm:cluster:kubernetesVersion', `v${options.kubernetesVersion}`),
    setKey(settings, 'kubeadm:cluster:networking:podSubnet', rangesIn(options, 'podRange')),
    setKey(settings, 'kubeadm:cluster:networking:serviceSubnet', rangesIn(options, 'serviceRange')),
    setKey('infra/init.yml', 'linux:network:resolv:dns', nameservers[options.ipFamilies]),
    ...(options.ipFamilies === 'dual'
      ? [setKey(settings, 'kubeadm:node:address6', paramReference(addressParam(ipv6Side('control'))))]
      : []),
    // Otherwise no pod would have a node to run on.
    ...(options.compute === 0 ? [setKey('kubernetes/control.yml', 'kubeadm:node:schedulable', true)] : []),
  ];
  const node = {
    classes: [`cluster.${name}.kubernetes.control`],
    parameters: {
      _param: Object.fromEntries(
        Object.entries(addresses).map(([network, address]) => [addressParam(network), address]),
      ),
      linux: { system: { name: hostname, domain } },
    },
  };
  return new Map([
    ['README.md', withClusterName(readme, name)],
    [`nodes/${hostname}.${domain}.yml`, printYaml(fromPlain(node))],
    [`${clusterFolder(name)}kubernetes/addons.yml`, addOnsClass()],
    ...skeletonClasses(templates, name, edits),
  ]);
}
