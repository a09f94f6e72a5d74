import type { FormSetting, Section } from '../../../edit/fields/form';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Input } from '../../../spec/input';
import { type RoleKey, roleKey } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import type { EngineScreen } from '../../salt-part';
import { openContrail4 } from '../engine';

/** An address only borrows these parameters. */
const anAddress: Partial<FormSetting> = {
  input: { kind: 'text', format: 'address' },
  keep: [
    '_param:control_network_gateway',
    '_param:deploy_network_gateway',
    '_param:cluster_node01_address',
    '_param:kubernetes_control_address',
    '_param:cluster_vip_address',
  ],
};

const purpose = 'Turns pods and services into OpenContrail’s networks.';
const podsHelp = { help: 'The private range, from which pods take their addresses.' };
const poolParts = ['domain', 'project', 'network', 'name'];

/** The formula wants kube-manager's floating IP pool as a Python dictionary, in a text. */
function publicPool({ node, field, onMaster }: EngineScreen): FormSetting {
  const key = onMaster('public_pool');
  return field(key, {
    read: () => {
      const text = textOf(dig(node.parameters, ...key.path)) ?? '';
      return poolParts.flatMap((part) => new RegExp(`'${part}': *'([^']*)'`).exec(text)?.[1] ?? []).join(':');
    },
    write: (draft, scope, value) => {
      if (value === '') return unsetField(draft, scope, [key]);
      const names = (value as string).split(':');
      if (names.length !== poolParts.length)
        throw new Refusal('Type four names: domain:project:network:pool.');
      const entries = poolParts.map((part, at) => `'${part}': '${names[at]}'`);
      writeField(draft, scope, [key], `{${entries.join(', ')}}`);
    },
  });
}

function vrouterSection({ field, nicChoice }: EngineScreen): Section[] {
  if (!nicChoice) return [];
  const on = (key: string): RoleKey => roleKey('kubernetes', 'opencontrail:compute:interface', key);
  const between = (min: number, max: number): Input => ({ kind: 'integer', min, max });
  const settings = [
    field(on('dev'), {
      ...nicChoice,
      id: 'contrail-nic',
      label: 'NIC under vhost0',
      help: 'vhost0 takes over this NIC’s address, if it has one. Nodes with no NIC of this name are left as they are.',
    }),
    field(on('gateway'), {
      ...anAddress,
      id: 'contrail-gateway',
      label: 'Gateway',
      help: 'The router through which the vRouter reaches other networks.',
    }),
    field(on('mask'), {
      input: between(1, 32),
      id: 'contrail-mask',
      label: 'Prefix length',
      help: 'That of the network on vhost0, such as 24.',
    }),
    field(on('dns'), {
      ...anAddress,
      id: 'contrail-dns',
      label: 'Nameserver',
      help: 'Where the vRouter sends the pods’ DNS queries.',
    }),
    field(on('mtu'), {
      input: between(576, 9216),
      id: 'contrail-mtu',
      label: 'MTU',
      help: 'The largest packet that the vRouter sends.',
    }),
  ];
  const description =
    'Each node’s vRouter takes over one NIC, and vhost0 carries that NIC’s address and routes.';
  return [{ id: 'contrail-vrouter', title: 'vRouter', description, settings }];
}

function networkController({ imageField, onAddon, onPool }: EngineScreen): Section {
  const image = onAddon('contrail_network_controller:image');
  return {
    id: 'contrail-controller',
    title: 'Network controller',
    description: purpose,
    settings: [
      imageField(image, { id: 'contrail-controller-image', label: 'Controller image' }),
      imageField(onPool('cni_image')),
    ],
  };
}

const services = {
  kube_manager: 'kube-manager',
  controller: 'Controller',
  analytics: 'Analytics',
  analyticsdb: 'Analytics database',
};

function kubeManager({ field, imageField, onAddon, onMaster }: EngineScreen): Section {
  const images = Object.entries(services).map(([key, name]) =>
    imageField(onAddon(`opencontrail:${key}:image`), {
      id: `contrail-${key}`,
      label: `${name} image`,
      help: 'Runs on each control node.',
    }),
  );
  return {
    id: 'contrail-controller',
    title: 'kube-manager',
    description: `${purpose} The formula starts the controller’s pods too; their own settings belong to the opencontrail formula.`,
    settings: [field(onMaster('message_queue:host'), { ...anAddress, follow: false }), ...images],
  };
}

export function contrailForm(screen: EngineScreen): Section[] {
  const { use, field, podRangeField, onPool, onMaster } = screen;
  const isVersion4 = use.engine === openContrail4;
  const api = field([onPool('config:api:host'), onMaster('config:api:host')], anAddress);
  const ranges = isVersion4
    ? [podRangeField(onMaster('pod_subnets'), podsHelp), publicPool(screen)]
    : [
        podRangeField(onMaster('private_ip_range'), podsHelp),
        field(onMaster('public_ip_range')),
        field(onMaster('public_network')),
      ];
  return [
    { id: 'contrail', title: 'OpenContrail', settings: [api, ...ranges] },
    ...vrouterSection(screen),
    isVersion4 ? kubeManager(screen) : networkController(screen),
  ];
}
