import type { FormSetting, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { roleKey } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import type { EngineScreen } from '../../salt-part';
import { applyPoolByFile, changeEtcdPool, parameterRange, poolCarrier, poolOptions } from './pool';

const descriptions = {
  file: 'calico-node applies these as an IP pool each time it starts. On a running cluster, delete the old pool with calicoctl after changing the range.',
  etcd: 'Salt writes these into etcd, where Calico 2 reads them.',
  none: 'This range does not reach Calico, which falls back on 192.168.0.0/16: the formula has no key for it, and Calico 3 ignores the etcd key of Calico 2.',
};

const network = roleKey('kubernetes', '_param:calico_private_network');
const prefixLength = roleKey('kubernetes', '_param:calico_private_netmask');

function podRange({ node, podRangeField }: EngineScreen): FormSetting {
  return podRangeField(network, {
    help: 'Pods take their addresses from it. Keep it clear of every host network.',
    read: () => parameterRange(node.parameters) ?? '',
    write: (draft, scope, range) => {
      const [address = '', prefix] = (range as string).split('/');
      writeField(draft, scope, [network], address);
      writeField(draft, scope, [prefixLength], Number(prefix));
    },
  });
}

function poolSettings({ node, field }: EngineScreen, carrier: 'file' | 'etcd'): FormSetting[] {
  const inEtcd = (option: 'nat' | 'ipip'): Partial<FormSetting> => ({
    keys: [roleKey('control', 'etcd:server:setup:calico:value')],
    read: () => poolOptions(node.parameters)[option],
    write: (draft, _, value) => changeEtcdPool(draft, node, { [option]: value }),
  });
  return [
    field(roleKey('kubernetes', '_param:calico_nat_outgoing'), carrier === 'etcd' ? inEtcd('nat') : {}),
    field(roleKey('kubernetes', '_param:calico_ipip_mode'), carrier === 'etcd' ? inEtcd('ipip') : {}),
  ];
}

function poolSection(screen: EngineScreen): Section {
  const { node, use } = screen;
  const carrier = poolCarrier(node.parameters, use);
  const canApply = !carrier && parameterRange(node.parameters) !== undefined;
  return {
    id: 'calico-pool',
    title: 'Pod network',
    description: descriptions[carrier ?? 'none'],
    settings: [podRange(screen), ...(carrier ? poolSettings(screen, carrier) : [])],
    actions: canApply
      ? [
          {
            id: 'calico-apply-pool',
            label: 'Make the range take effect',
            icon: 'add',
            run: (draft) => {
              applyPoolByFile(draft, node.parameters, use);
              return 'Apply Calico’s pod range as an IP pool';
            },
          },
        ]
      : [],
  };
}

function behaviour({ use, field, onPool, onMaster, onAddon }: EngineScreen): FormSetting[] {
  const policy = [onPool('policy:enabled'), onMaster('policy:enabled')];
  return [
    field(onPool('mtu'), { input: { kind: 'integer', min: 576, max: 9216 } }),
    field(policy, { keys: use.isOldLayout ? [onAddon('calico_policy:enabled', 'kubernetes')] : policy }),
    field([
      onPool('etcd:ssl:enabled'),
      onMaster('etcd:ssl:enabled'),
      roleKey('control', 'etcd:server:ssl:enabled'),
      roleKey('control', 'kubernetes:master:etcd:ssl:enabled'),
    ]),
  ];
}

export function calicoForm(screen: EngineScreen): Section[] {
  const { node, imageField, onPool, onMaster } = screen;
  const controllers = onMaster('kube_controllers_image');
  const images = [
    ...['image', 'cni_image', 'calicoctl_image'].map(onPool),
    ...(dig(node.parameters, ...controllers.path) ? [controllers] : []),
  ];
  return [
    poolSection(screen),
    { id: 'calico', title: 'Calico', settings: behaviour(screen) },
    { id: 'calico-images', title: 'Images', settings: images.map((key) => imageField(key)) },
  ];
}
