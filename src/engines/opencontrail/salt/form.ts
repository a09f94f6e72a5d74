import type { FormSetting, Section } from '../../../edit/fields/form';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { optionsOf } from '../../../spec/input';
import { type RoleKey, roleKey } from '../../../spec/setting';
import { interfacesIn, nicUnderVhost, vhost } from '../../../targets/linux/network/host-interface';
import {
  imageSetting,
  mtuSetting,
  onAddon,
  onMaster,
  onPool,
  podRangeSetting,
  settingOf,
  subnetSetting,
} from '../../../targets/salt/engine/engine-targets';
import { moveVrouter } from '../../../targets/salt/engine/vrouter';
import type { EngineInUse } from '../../../targets/salt/engines-in-use';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';

const helps = {
  pods: 'The private range, from which pods take their addresses.',
  pool: 'The floating IP pool of LoadBalancer services, as domain:project:network:pool. Its range is the public range.',
  nic: 'vhost0 takes over this NIC’s address, if it has one. Nodes with no NIC of this name are left as they are.',
  gateway: 'The router through which the vRouter reaches other networks.',
  mask: 'That of the network on vhost0, such as 24.',
  dns: 'Where the vRouter sends the pods’ DNS queries.',
  mtu: 'The largest packet that the vRouter sends.',
  queue: 'The address of the controller’s RabbitMQ.',
};

/** The parameters that these addresses only borrow. */
const keep = `control_network_gateway deploy_network_gateway cluster_node01_address
  kubernetes_control_address cluster_vip_address`
  .split(/\s+/)
  .map((name) => `_param:${name}`);
const addressSetting = settingOf({ kind: 'text', format: 'address' }, { keep });
const nameSetting = settingOf({ kind: 'text', format: 'contrailName' });
const prefixSetting = settingOf({ kind: 'integer', min: 1, max: 32 });
const poolParts = ['domain', 'project', 'network', 'name'];

const onVrouter = (key: string): RoleKey => roleKey('kubernetes', 'opencontrail:compute:interface', key);

/** The formula wants kube-manager's floating IP pool as a Python dictionary, in a text. */
function publicPool(node: ResolvedNode, use: EngineInUse): FormSetting {
  const key = onMaster(use, 'public_pool');
  return {
    ...nameSetting('contrail-public-network', 'Public network', key, helps.pool),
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

function vrouterSection(node: ResolvedNode): Section {
  const nics = interfacesIn(node.parameters).filter(({ key, type }) => key !== vhost && type !== 'slave');
  const choices = optionsOf(...nics.map(({ name }) => name));
  return {
    id: 'contrail-vrouter',
    title: 'vRouter',
    description: 'Each node’s vRouter takes over one NIC, and vhost0 carries that NIC’s address and routes.',
    settings: [
      {
        ...settingOf({ kind: 'choice', choices })(
          'contrail-nic',
          'NIC under vhost0',
          onVrouter('dev'),
          helps.nic,
        ),
        read: () => nicUnderVhost(interfacesIn(node.parameters))?.name ?? '',
        write: (draft, _, name) => moveVrouter(draft, String(name)),
      },
      addressSetting('contrail-gateway', 'Gateway', onVrouter('gateway'), helps.gateway),
      prefixSetting('contrail-mask', 'Prefix length', onVrouter('mask'), helps.mask),
      addressSetting('contrail-dns', 'Nameserver', onVrouter('dns'), helps.dns),
      mtuSetting('contrail-mtu', 'MTU', onVrouter('mtu'), helps.mtu),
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
  const queue = onMaster(use, 'message_queue:host');
  const image = (key: string, name: string): FormSetting =>
    imageSetting(
      `contrail-${key}`,
      `${name} image`,
      onAddon(`opencontrail:${key}:image`),
      'Runs on each control node.',
    );
  return {
    id: 'contrail-controller',
    title: 'kube-manager',
    description:
      'Turns pods and services into OpenContrail’s networks. The formula starts the controller’s pods too; their own settings belong to the opencontrail formula.',
    settings: [
      { ...addressSetting('contrail-queue', 'Message queue', queue, helps.queue), follow: false },
      image('kube_manager', 'kube-manager'),
      image('controller', 'Controller'),
      image('analytics', 'Analytics'),
      image('analyticsdb', 'Analytics database'),
    ],
  };
}

export function openContrailSections(node: ResolvedNode, use: EngineInUse): Section[] {
  const isVersion4 = use.engine === 'opencontrail4';
  const hosts = [onPool(use, 'config:api:host'), onMaster(use, 'config:api:host')];
  const api = addressSetting('contrail-api', 'Controller API address', hosts);
  const ranges = isVersion4
    ? [podRangeSetting(onMaster(use, 'pod_subnets'), helps.pods), publicPool(node, use)]
    : [
        podRangeSetting(onMaster(use, 'private_ip_range'), helps.pods),
        subnetSetting('contrail-public-range', 'Public range', onMaster(use, 'public_ip_range')),
        nameSetting('contrail-public-network', 'Public network', onMaster(use, 'public_network')),
      ];
  return [
    { id: 'contrail', title: 'OpenContrail', settings: [api, ...ranges] },
    ...(nicUnderVhost(interfacesIn(node.parameters)) ? [vrouterSection(node)] : []),
    isVersion4 ? kubeManager(use) : networkController(use),
  ];
}
