import type { ResolvedNode } from '../../reclass/resolved-node';
import { dig } from '../../yaml/value';
import { optionsOf } from '../fields/input';
import { type Section, type Setting, target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import { applyPoolByFile, changeEtcdPool, ipipModes, poolCarrier, poolOptions } from './calico-pool';
import { type EngineInUse, podRangeIn } from './detect-engine';
import { imageSetting, onAddon, onMaster, onPool, podRangeSetting, requirePodRange } from './engine-targets';

const descriptions = {
  file: 'calico-node applies these as an IP pool each time it starts. On a running cluster, delete the old pool with calicoctl after changing the range.',
  etcd: 'Salt writes these into etcd, where Calico 2 reads them.',
  none: 'This range does not reach Calico, which falls back on 192.168.0.0/16: the formula has no key for it, and Calico 3 ignores the etcd key of Calico 2.',
};

function podRange(node: ResolvedNode, use: EngineInUse): Setting {
  const network = target('kubernetes', '_param:calico_private_network');
  return {
    ...podRangeSetting(network, 'Pods take their addresses from it. Keep it clear of every host network.'),
    read: () => podRangeIn(node.parameters, use) ?? '',
    write: (draft, scope, range) => {
      requirePodRange(draft.project, String(range));
      const [address = '', prefix] = String(range).split('/');
      writeField(draft, scope, [network], address);
      writeField(draft, scope, [target('kubernetes', '_param:calico_private_netmask')], Number(prefix));
    },
  };
}

function poolSettings(node: ResolvedNode, carrier: 'file' | 'etcd'): Setting[] {
  const nat: Setting = {
    id: 'calico-nat',
    label: 'Outgoing NAT',
    help: 'Traffic that leaves the cluster takes the node’s address. Without it, your routers must know the pod range.',
    targets: [target('kubernetes', '_param:calico_nat_outgoing')],
    input: { kind: 'switch' },
  };
  const ipip: Setting = {
    id: 'calico-ipip',
    label: 'IP-in-IP',
    help: 'Tunnels pod traffic between nodes. CrossSubnet does so only across a router.',
    targets: [target('kubernetes', '_param:calico_ipip_mode')],
    input: { kind: 'choice', choices: optionsOf(...ipipModes) },
  };
  if (carrier === 'file') return [nat, ipip];
  const targets = [target('control', 'etcd:server:setup:calico:value')];
  return [
    {
      ...nat,
      targets,
      read: () => poolOptions(node).nat,
      write: (draft, _, value) => changeEtcdPool(draft, { nat: value === true }),
    },
    {
      ...ipip,
      targets,
      read: () => poolOptions(node).ipip,
      write: (draft, _, value) => changeEtcdPool(draft, { ipip: String(value) }),
    },
  ];
}

function poolSection(node: ResolvedNode, use: EngineInUse): Section {
  const carrier = poolCarrier(node, use);
  const canApply = !carrier && podRangeIn(node.parameters, use) !== undefined;
  return {
    id: 'calico-pool',
    title: 'Pod network',
    description: descriptions[carrier ?? 'none'],
    settings: [podRange(node, use), ...(carrier ? poolSettings(node, carrier) : [])],
    actions: canApply
      ? [
          {
            id: 'calico-apply-pool',
            label: 'Make the range take effect',
            icon: 'add',
            run: (draft) => {
              applyPoolByFile(draft, use);
              return 'Apply Calico’s pod range as an IP pool';
            },
          },
        ]
      : [],
  };
}

function behaviourSettings(use: EngineInUse): Setting[] {
  return [
    {
      id: 'calico-mtu',
      label: 'MTU',
      targets: [onPool(use, 'mtu')],
      input: { kind: 'integer', min: 576, max: 9216 },
      optional: true,
      placeholder: '1500',
    },
    {
      id: 'calico-policy',
      label: 'Network policy',
      help: 'Enforces Kubernetes network policies.',
      targets: use.isOldLayout
        ? [onAddon('calico_policy:enabled', 'kubernetes')]
        : [onPool(use, 'policy:enabled'), onMaster(use, 'policy:enabled')],
      input: { kind: 'switch' },
      fallback: false,
    },
    {
      id: 'calico-etcd-tls',
      label: 'etcd TLS',
      help: 'Encrypts the traffic to etcd. etcd and the API server change with Calico, since all three must agree.',
      targets: [
        onPool(use, 'etcd:ssl:enabled'),
        onMaster(use, 'etcd:ssl:enabled'),
        target('control', 'etcd:server:ssl:enabled'),
        target('control', 'kubernetes:master:etcd:ssl:enabled'),
      ],
      input: { kind: 'switch' },
      fallback: false,
    },
  ];
}

function imageSettings(node: ResolvedNode, use: EngineInUse): Setting[] {
  const toolImage = (tool: string): string => (use.under.length === 0 ? `${tool}:image` : `${tool}_image`);
  const controllers = onMaster(use, 'kube_controllers_image');
  return [
    imageSetting('calico-image', 'Node image', onPool(use, 'image')),
    imageSetting('calico-cni-image', 'CNI image', onPool(use, toolImage('cni'))),
    imageSetting('calicoctl-image', 'calicoctl image', onPool(use, toolImage('calicoctl'))),
    ...(dig(node.parameters, ...controllers.path)
      ? [imageSetting('calico-controllers-image', 'Controllers image', controllers)]
      : []),
  ];
}

export function calicoSections(node: ResolvedNode, use: EngineInUse): Section[] {
  return [
    poolSection(node, use),
    { id: 'calico', title: 'Calico', settings: behaviourSettings(use) },
    { id: 'calico-images', title: 'Images', settings: imageSettings(node, use) },
  ];
}
