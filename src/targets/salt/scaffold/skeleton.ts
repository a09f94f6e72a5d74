import { paramReference } from '../../../edit/sources';
import { formatAddress } from '../../../net/address';
import { formatCidr } from '../../../net/subnet';
import type { Files } from '../../../reclass/files';
import { fromPlain } from '../../../yaml/plain';
import { printYaml } from '../../../yaml/print';
import { type AddressPlan, dockerBridge, optionSubnet } from '../../address-plan';
import { type ClusterOptions, offsets } from '../../cluster-options';
import { nicLayoutOf } from '../../linux/nic-layouts';
import {
  type FileEdit,
  networkEdits,
  removeParam,
  setKey,
  setParam,
  skeletonClasses,
  withClusterName,
} from '../../skeleton-classes';
import readme from './readme.md?raw';

const templates = import.meta.glob<string>('./skeleton/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const firstControl = 'kubernetes_control_node01';
const declaredParams = ['parameters', 'reclass', 'storage', 'node', firstControl, 'params'];

function addressEdits(plan: AddressPlan): FileEdit[] {
  return plan.networks.flatMap(([name, subnet]) => {
    const suffix = name === 'control' ? 'address' : `${name}_address`;
    return [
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
  setParam('infra/init.yml', 'infra_config_deploy_address', paramReference('infra_config_address')),
  removeParam('infra/config.yml', 'deploy_address'),
  removeParam('kubernetes/control_nodes.yml', `${firstControl}_deploy_address`),
  ['infra/nodes.yml', { remove: [...declaredParams, 'deploy_address'] }],
];

function settingEdits(options: ClusterOptions, plan: AddressPlan): FileEdit[] {
  const { interfaces, controlInterface } = nicLayoutOf(options);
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
    setKey('kubernetes/common.yml', 'docker:host:options:bip', dockerBridge(options)),
    [
      'infra/nodes.yml',
      { set: [...declaredParams, 'keepalived_vip_priority'], value: 100 + options.control },
    ],
    ...['infra/config.yml', 'kubernetes/control.yml', 'kubernetes/compute.yml'].map((file) =>
      setKey(file, 'linux:network:interface', interfaces),
    ),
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
    ...networkEdits(plan),
    ...addressEdits(plan),
    ...(options.layout === 'single-nic' ? withoutDeployNetwork : []),
    ...settingEdits(options, plan),
  ];
  return new Map([
    ['README.md', withClusterName(readme, options.name)],
    saltMasterFile(options),
    ...skeletonClasses(templates, options.name, edits),
  ]);
}
