import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { updateNodes } from '../../../edit/nodes/update-nodes';
import { networksOf } from '../../../project/networks';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import { controlNodes, roleKey } from '../../../spec/setting';
import { interfacesOf } from '../../linux/network/host-interface';
import { networkTitle } from '../../linux/network/network-references';
import { etcdNetworkOf, setEtcdNetwork } from '../nodes/etcd-network';
import { hyperkubeSettings } from './hyperkube-settings';
import { networkSection } from './network-section';
import { secretSections } from './secret-section';
import { serviceSettings } from './service-settings';
import { vipInterfaceKeys, vipSetting } from './vip-setting';

function masterSections(project: Project): Section[] {
  const master = project.sampleNode('master');
  if (!master) return [];
  const addresses = addressesOf(project, master);
  const address = (network: string): FormSetting => ({
    id: `master:${network}`,
    label: networkTitle(network).replace('network', 'address'),
    help:
      network === 'deploy' ? 'Where the nodes’ minions find it.' : `Its address on the ${network} network.`,
    input: { kind: 'text', format: 'address' },
    deliberate: true,
    keys: [roleKey('master', `_param:infra_config_${network === 'control' ? '' : `${network}_`}address`)],
    read: () => addresses[network] ?? '',
    write: (draft, _, value) =>
      void updateNodes(draft, { updates: [{ node: master.name, addresses: { [network]: String(value) } }] }),
  });
  const hostname: FormSetting = {
    id: 'master:hostname',
    label: 'Hostname',
    help: 'Its node file and host entry follow.',
    input: { kind: 'text', format: 'hostname' },
    deliberate: true,
    keys: [roleKey('master', '_param:infra_config_hostname')],
    read: () => master.hostname,
    write: (draft, _, value) =>
      void updateNodes(draft, { updates: [{ node: master.name, hostname: String(value) }] }),
  };
  const networks = Object.keys(addresses).filter(
    (network) =>
      network === 'control' ||
      networksOf(project).some(({ name }) => name === network) ||
      addresses[network] !== addresses.control,
  );
  return [{ id: 'master', title: 'Salt master', settings: [hostname, ...networks.map(address)] }];
}

function controlPlane(project: Project): FormSetting[] {
  const addressed = interfacesOf(project, controlNodes).filter((each) => each.proto !== 'manual');
  return [
    vipSetting,
    {
      id: 'vip-interface',
      label: 'VIP interface',
      help: 'The control nodes’ device that carries the VIP.',
      input: { kind: 'text', format: 'interface', suggestions: addressed.map(({ name }) => name) },
      keys: vipInterfaceKeys(project),
    },
    {
      id: 'etcd-network',
      label: 'etcd network',
      help: 'The network that etcd binds to. Its member lists and its certificate follow.',
      input: {
        kind: 'choice',
        choices: networksOf(project).map(({ name }) => ({ value: name, label: networkTitle(name) })),
      },
      deliberate: true,
      keys: [roleKey('control', 'etcd:server:bind:host')],
      read: () => etcdNetworkOf(project) ?? '',
      write: (draft, _, value) => void setEtcdNetwork(draft, { network: String(value) }),
    },
  ];
}

export const clusterForm: Form = (project) => [
  {
    id: 'kubernetes',
    title: 'Kubernetes',
    settings: [...hyperkubeSettings(project), ...serviceSettings(project)],
  },
  { id: 'control-plane', title: 'Control plane', settings: controlPlane(project) },
  networkSection(project),
  ...masterSections(project),
  ...secretSections(project),
];
