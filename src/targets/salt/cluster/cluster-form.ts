import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { updateNodes } from '../../../edit/nodes/update-nodes';
import { networksOf } from '../../../project/networks';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import { typedText } from '../../../spec/input';
import { roleKey, settingAt } from '../../../spec/setting';
import { networkTitle } from '../../linux/network/network-references';
import { networkSection } from '../../linux/network/network-section';
import { pillarKeys } from '../keys/pillar-keys';
import { etcdNetworkOf, setEtcdNetwork } from '../nodes/etcd-network';
import { hyperkubeSettings } from './hyperkube-settings';
import { secretSections } from './secret-section';
import { serviceSettings } from './service-settings';
import { vipInterfaceSetting, vipSetting } from './vip-setting';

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
      void updateNodes(draft, {
        updates: [{ node: master.name, addresses: { [network]: typedText(value) } }],
      }),
  });
  const hostname: FormSetting = {
    ...settingAt(pillarKeys, [roleKey('master', '_param:infra_config_hostname')]),
    read: () => master.hostname,
    write: (draft, _, value) =>
      void updateNodes(draft, { updates: [{ node: master.name, hostname: typedText(value) }] }),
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
  return [
    vipSetting,
    vipInterfaceSetting(project),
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
      write: (draft, _, value) => void setEtcdNetwork(draft, { network: typedText(value) }),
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
