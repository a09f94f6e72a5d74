import type { FormSetting, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { optionsOf } from '../../../spec/input';
import { type RoleKey, roleKey } from '../../../spec/setting';
import {
  imageSetting,
  mtuSetting,
  onAddon,
  onMaster,
  onPool,
  podRangeSetting,
  requirePodRange,
  settingOf,
} from '../../../targets/salt/engine/engine-targets';
import { type EngineInUse, podRangeIn } from '../../../targets/salt/engines-in-use';
import { dig } from '../../../yaml/value';
import { applyPoolByFile, changeEtcdPool, ipipModes, poolCarrier, poolOptions } from './pool';

const descriptions = {
  file: 'calico-node applies these as an IP pool each time it starts. On a running cluster, delete the old pool with calicoctl after changing the range.',
  etcd: 'Salt writes these into etcd, where Calico 2 reads them.',
  none: 'This range does not reach Calico, which falls back on 192.168.0.0/16: the formula has no key for it, and Calico 3 ignores the etcd key of Calico 2.',
};

const helps = {
  nat: 'Traffic that leaves the cluster takes the node’s address. Without it, your routers must know the pod range.',
  ipip: 'Tunnels pod traffic between nodes. CrossSubnet does so only across a router.',
  policy: 'Enforces Kubernetes network policies.',
  tls: 'Encrypts the traffic to etcd. etcd and the API server change with Calico, since all three must agree.',
};

const param = (name: string): RoleKey => roleKey('kubernetes', `_param:calico_${name}`);
const switchSetting = settingOf({ kind: 'switch' }, { fallback: false });

function podRange(node: ResolvedNode, use: EngineInUse): FormSetting {
  const network = param('private_network');
  return {
    ...podRangeSetting(network, 'Pods take their addresses from it. Keep it clear of every host network.'),
    read: () => podRangeIn(node.parameters, use) ?? '',
    write: (draft, scope, range) => {
      requirePodRange(draft.project, String(range));
      const [address = '', prefix] = String(range).split('/');
      writeField(draft, scope, [network], address);
      writeField(draft, scope, [param('private_netmask')], Number(prefix));
    },
  };
}

function poolSettings(node: ResolvedNode, carrier: 'file' | 'etcd'): FormSetting[] {
  const nat = settingOf({ kind: 'switch' })('calico-nat', 'Outgoing NAT', param('nat_outgoing'), helps.nat);
  const choices = optionsOf(...ipipModes);
  const ipip = settingOf({ kind: 'choice', choices })(
    'calico-ipip',
    'IP-in-IP',
    param('ipip_mode'),
    helps.ipip,
  );
  if (carrier === 'file') return [nat, ipip];
  const keys = [roleKey('control', 'etcd:server:setup:calico:value')];
  return [
    {
      ...nat,
      keys,
      read: () => poolOptions(node).nat,
      write: (draft, _, value) => changeEtcdPool(draft, { nat: value === true }),
    },
    {
      ...ipip,
      keys,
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

function behaviourSettings(use: EngineInUse): FormSetting[] {
  const onBoth = (steps: string): RoleKey[] => [onPool(use, steps), onMaster(use, steps)];
  const policy = use.isOldLayout ? onAddon('calico_policy:enabled', 'kubernetes') : onBoth('policy:enabled');
  const servers = ['etcd:server', 'kubernetes:master:etcd'].map((at) =>
    roleKey('control', `${at}:ssl:enabled`),
  );
  return [
    { ...mtuSetting('calico-mtu', 'MTU', onPool(use, 'mtu')), optional: true, placeholder: '1500' },
    switchSetting('calico-policy', 'Network policy', policy, helps.policy),
    switchSetting('calico-etcd-tls', 'etcd TLS', [...onBoth('etcd:ssl:enabled'), ...servers], helps.tls),
  ];
}

function imageSettings(node: ResolvedNode, use: EngineInUse): FormSetting[] {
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
