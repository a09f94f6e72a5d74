import { paramReference } from '../../../edit/sources';
import { formatAddress, netmaskOf } from '../../../net/address';
import { formatCidr } from '../../../net/subnet';
import { clusterFolder } from '../../../project/class-names';
import type { Files } from '../../../reclass/files';
import { editYaml, type YamlEdit } from '../../../yaml/edit';
import { fromPlain } from '../../../yaml/plain';
import { printYaml } from '../../../yaml/print';
import type { Value } from '../../../yaml/value';
import { type AddressPlan, dockerBridge, optionSubnet } from '../../address-plan';
import { type ClusterOptions, offsets } from '../../cluster-options';
import { wiringOf } from '../../linux/nic-layouts';
import readme from './readme.md?raw';

const templates = import.meta.glob<string>('./skeleton/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** A file of the cluster's folder, and an edit to it. */
type FileEdit = readonly [file: string, edit: YamlEdit];

const firstControl = 'kubernetes_control_node01';
const declaredParams = ['parameters', 'reclass', 'storage', 'node', firstControl, 'params'];

function setParam(file: string, name: string, value: Value): FileEdit {
  return [file, { set: ['parameters', '_param', name], value }];
}

function removeParam(file: string, name: string): FileEdit {
  return [file, { remove: ['parameters', '_param', name], withComment: true }];
}

function addressEdits(plan: AddressPlan): FileEdit[] {
  return plan.networks.flatMap(([name, subnet]) => {
    const suffix = name === 'control' ? 'address' : `${name}_address`;
    return [
      setParam('infra/init.yml', `${name}_network_subnet`, formatCidr(subnet)),
      setParam('infra/init.yml', `${name}_network_netmask`, netmaskOf(subnet.prefix)),
      setParam('infra/init.yml', `${name}_network_gateway`, plan.take(subnet, offsets.gateway)),
      setParam('infra/init.yml', `infra_config_${suffix}`, plan.take(subnet, offsets.saltMaster)),
      setParam(
        'kubernetes/control_nodes.yml',
        `${firstControl}_${suffix}`,
        plan.take(subnet, offsets.control),
      ),
    ];
  });
}

const withoutDeployNetwork: readonly FileEdit[] = [
  ...['subnet', 'netmask', 'gateway'].map((key) => removeParam('infra/init.yml', `deploy_network_${key}`)),
  setParam('infra/init.yml', 'infra_config_deploy_address', paramReference('infra_config_address')),
  [
    'infra/init.yml',
    {
      set: ['parameters', '_param', 'deploy_address'],
      value: paramReference('single_address'),
      after: 'control_network_gateway',
      comment: 'Nodes are provisioned over it too.',
    },
  ],
  removeParam('infra/config.yml', 'deploy_address'),
  removeParam('kubernetes/control_nodes.yml', `${firstControl}_deploy_address`),
  ['infra/nodes.yml', { remove: [...declaredParams, 'deploy_address'] }],
];

function settingEdits(options: ClusterOptions, plan: AddressPlan): FileEdit[] {
  const { interfaces, controlInterface } = wiringOf(options);
  const services = optionSubnet(options.serviceRange);
  const vip = plan.take(optionSubnet(options.controlNetwork), offsets.vip);
  return [
    setParam('infra/init.yml', 'cluster_name', options.name),
    setParam('infra/init.yml', 'cluster_domain', options.domain),
    setParam('kubernetes/init.yml', 'kubernetes_control_address', vip),
    setParam('kubernetes/init.yml', 'keepalived_vip_interface', controlInterface),
    setParam('kubernetes/init.yml', 'kubernetes_service_addresses', formatCidr(services)),
    setParam('kubernetes/init.yml', 'kubernetes_internal_api_address', formatAddress(services.first + 1n)),
    setParam('kubernetes/init.yml', 'kubernetes_cluster_dns_address', formatAddress(services.first + 10n)),
    [
      'kubernetes/common.yml',
      { set: ['parameters', 'docker', 'host', 'options', 'bip'], value: dockerBridge(options) },
    ],
    [
      'infra/nodes.yml',
      { set: [...declaredParams, 'keepalived_vip_priority'], value: 100 + options.control },
    ],
    ...['infra/config.yml', 'kubernetes/control.yml', 'kubernetes/compute.yml'].map((file): FileEdit => [
      file,
      { set: ['parameters', 'linux', 'network', 'interface'], value: interfaces },
    ]),
  ];
}

function saltMasterFile({ name, domain }: ClusterOptions): [string, string] {
  const node = {
    classes: [`cluster.${name}.infra.config`],
    parameters: { _param: { linux_system_codename: 'xenial' }, linux: { system: { name: 'cfg01', domain } } },
  };
  return [`nodes/cfg01.${domain}.yml`, printYaml(fromPlain(node))];
}

/** A cluster of a Salt master and one control node, with no network engine and no secrets yet. */
export function skeletonOf(options: ClusterOptions, plan: AddressPlan): Files {
  const edits = [
    ...addressEdits(plan),
    ...(options.layout === 'single-nic' ? withoutDeployNetwork : []),
    ...settingEdits(options, plan),
  ];
  const named = (template: string): string => template.replaceAll('CLUSTER', options.name);
  const classes = Object.entries(templates).map(([path, template]): [string, string] => {
    const file = path.slice('./skeleton/'.length);
    const own = edits.flatMap(([edited, edit]) => (edited === file ? [edit] : []));
    return [clusterFolder(options.name) + file, editYaml(named(template), own)];
  });
  return new Map([['README.md', named(readme)], saltMasterFile(options), ...classes]);
}
