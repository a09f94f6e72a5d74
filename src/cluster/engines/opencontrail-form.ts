import type { ResolvedNode } from '../../reclass/resolved-node';
import { textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { optionsOf } from '../fields/input';
import { type Section, type Setting, type Target, target } from '../fields/setting';
import { unsetField } from '../fields/unset-field';
import { writeField } from '../fields/write-field';
import { interfacesIn, nicUnderVhost, vhost } from '../network/host-interface';
import { Refusal } from '../outcome';
import type { EngineInUse } from './detect-engine';
import { imageSetting, onAddon, onMaster, onPool, podRangeSetting } from './engine-targets';
import { moveVrouter } from './vrouter';

const address = { kind: 'text', format: 'address' } as const;
const poolParts = ['domain', 'project', 'network', 'name'];

const onVrouter = (key: string): Target => target('kubernetes', 'opencontrail:compute:interface', key);

/** The formula wants kube-manager's floating IP pool as a Python dictionary, in a text. */
function publicPool(node: ResolvedNode, use: EngineInUse): Setting {
  const key = onMaster(use, 'public_pool');
  return {
    id: 'contrail-public-network',
    label: 'Public network',
    help: 'The floating IP pool of LoadBalancer services, as domain:project:network:pool. Its range is the public range.',
    targets: [key],
    input: { kind: 'text', format: 'contrailName' },
    optional: true,
    placeholder: 'none',
    deliberate: true,
    read: () => {
      const text = textOf(dig(node.parameters, ...key.path)) ?? '';
      return poolParts.flatMap((part) => new RegExp(`'${part}': *'([^']*)'`).exec(text)?.[1] ?? []).join(':');
    },
    write: (draft, scope, value) => {
      if (value === '') return unsetField(draft, scope, [key]);
      const names = String(value).split(':');
      if (names.length !== poolParts.length)
        throw new Refusal('Type four names: domain:project:network:pool.');
      writeField(
        draft,
        scope,
        [key],
        `{${poolParts.map((part, at) => `'${part}': '${names[at]}'`).join(', ')}}`,
      );
    },
  };
}

function version3Settings(use: EngineInUse): Setting[] {
  return [
    podRangeSetting(
      onMaster(use, 'private_ip_range'),
      'The private range, from which pods take their addresses.',
    ),
    {
      id: 'contrail-public-range',
      label: 'Public range',
      targets: [onMaster(use, 'public_ip_range')],
      input: { kind: 'text', format: 'subnet' },
    },
    {
      id: 'contrail-public-network',
      label: 'Public network',
      targets: [onMaster(use, 'public_network')],
      input: { kind: 'text', format: 'contrailName' },
    },
  ];
}

function vrouterSection(node: ResolvedNode): Section {
  const nics = interfacesIn(node.parameters).filter(({ key, type }) => key !== vhost && type !== 'slave');
  return {
    id: 'contrail-vrouter',
    title: 'vRouter',
    description: 'Each node’s vRouter takes over one NIC, and vhost0 carries that NIC’s address and routes.',
    settings: [
      {
        id: 'contrail-nic',
        label: 'NIC under vhost0',
        help: 'vhost0 takes over this NIC’s address, if it has one. Nodes with no NIC of this name are left as they are.',
        targets: [onVrouter('dev')],
        input: { kind: 'choice', choices: optionsOf(...nics.map(({ name }) => name)) },
        read: () => nicUnderVhost(interfacesIn(node.parameters))?.name ?? '',
        write: (draft, _, name) => moveVrouter(draft, String(name)),
      },
      {
        id: 'contrail-gateway',
        label: 'Gateway',
        help: 'The router through which the vRouter reaches other networks.',
        targets: [onVrouter('gateway')],
        keep: ['_param:control_network_gateway', '_param:deploy_network_gateway'],
        input: address,
      },
      {
        id: 'contrail-mask',
        label: 'Prefix length',
        help: 'That of the network on vhost0, such as 24.',
        targets: [onVrouter('mask')],
        input: { kind: 'integer', min: 1, max: 32 },
      },
      {
        id: 'contrail-dns',
        label: 'Nameserver',
        help: 'Where the vRouter sends the pods’ DNS queries.',
        targets: [onVrouter('dns')],
        input: address,
      },
      {
        id: 'contrail-mtu',
        label: 'MTU',
        help: 'The largest packet that the vRouter sends.',
        targets: [onVrouter('mtu')],
        input: { kind: 'integer', min: 576, max: 9216 },
      },
    ],
  };
}

function networkController(use: EngineInUse): Section {
  const cniImage = use.under.length === 0 ? 'contrail_cni:image' : 'cni_image';
  return {
    id: 'contrail-controller',
    title: 'Network controller',
    description: 'Turns pods and services into OpenContrail’s networks.',
    settings: [
      imageSetting(
        'contrail-controller-image',
        'Controller image',
        onAddon('contrail_network_controller:image'),
      ),
      imageSetting('contrail-cni-image', 'CNI image', onPool(use, cniImage)),
    ],
  };
}

function kubeManager(use: EngineInUse): Section {
  const image = (key: string, name: string): Setting =>
    imageSetting(
      `contrail-${key}`,
      `${name} image`,
      onAddon(`opencontrail:${key}:image`),
      `Runs on each control node.`,
    );
  return {
    id: 'contrail-controller',
    title: 'kube-manager',
    description:
      'Turns pods and services into OpenContrail’s networks. The formula starts the controller’s pods too; their own settings belong to the opencontrail formula.',
    settings: [
      {
        id: 'contrail-queue',
        label: 'Message queue',
        help: 'The address of the controller’s RabbitMQ.',
        targets: [onMaster(use, 'message_queue:host')],
        follow: false,
        input: address,
      },
      image('kube_manager', 'kube-manager'),
      image('controller', 'Controller'),
      image('analytics', 'Analytics'),
      image('analyticsdb', 'Analytics database'),
    ],
  };
}

export function openContrailSections(node: ResolvedNode, use: EngineInUse): Section[] {
  const isVersion4 = use.engine === 'opencontrail4';
  const api: Setting = {
    id: 'contrail-api',
    label: 'Controller API address',
    targets: [onPool(use, 'config:api:host'), onMaster(use, 'config:api:host')],
    keep: [
      '_param:cluster_node01_address',
      '_param:kubernetes_control_address',
      '_param:cluster_vip_address',
    ],
    input: address,
  };
  const ranges = isVersion4
    ? [
        podRangeSetting(
          onMaster(use, 'pod_subnets'),
          'The private range, from which pods take their addresses.',
        ),
        publicPool(node, use),
      ]
    : version3Settings(use);
  return [
    { id: 'contrail', title: 'OpenContrail', settings: [api, ...ranges] },
    ...(nicUnderVhost(interfacesIn(node.parameters)) ? [vrouterSection(node)] : []),
    isVersion4 ? kubeManager(use) : networkController(use),
  ];
}
