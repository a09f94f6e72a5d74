import type { Draft } from '../../../edit/draft';
import { Refusal } from '../../../edit/outcome';
import { newSecret } from '../../../edit/new-secret';
import { defineSecret } from '../secrets/write-credential';
import { formatAddress, parseAddress } from '../../../net/address';
import { freeAddresses } from '../../../net/ranges';
import { formatCidr, hostRange, type Subnet } from '../../../net/subnet';
import { networksOf } from '../../../project/networks';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import { type EngineId, engines } from '../../../spec/engine';
import type { YamlEdit } from '../../../yaml/edit';
import { textOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { addEngineClasses, engineFile } from './engine-classes';
import { onAddon } from './engine-targets';
import { clusterSample } from './kubelet-samples';
import { addVrouter } from './vrouter';

/** Just below the VIP of a new cluster. */
const controllerOffset = 9n;

const setParam = (name: string, value: Value): YamlEdit => ({ set: ['parameters', '_param', name], value });

function freeControlAddress(project: Project): string {
  const subnet = networksOf(project).find(({ name }) => name === 'control')?.subnet;
  const params = dig(clusterSample(project)?.parameters, '_param');
  const used = [
    ...project.nodes.map((node) => addressesOf(project, node).control),
    ...['kubernetes_control_address', 'control_network_gateway'].map((name) => textOf(dig(params, name))),
  ];
  const taken = new Set(used.flatMap((address) => parseAddress(address) ?? []));
  const free =
    subnet && freeAddresses(hostRange(subnet), taken, subnet.first + controllerOffset).next().value;
  if (free === undefined)
    throw new Refusal('The control network has no free address for the OpenContrail controller.');
  return formatAddress(free);
}

function fitCalico(draft: Draft, project: Project, pods: Subnet): void {
  const pillar = clusterSample(project)?.parameters;
  draft.edit(
    engineFile(project, 'calico', 'init'),
    setParam('calico_private_network', formatAddress(pods.first)),
    setParam('calico_private_netmask', pods.prefix),
  );
  for (const [part, role] of [
    ['common', 'pool'],
    ['control', 'master'],
  ] as const) {
    const file = engineFile(project, 'calico', part);
    const etcd = ['parameters', 'kubernetes', role, 'network', 'calico', 'etcd'];
    const hasTls = isTruthy(dig(pillar, 'etcd', 'server', 'ssl', 'enabled') ?? false);
    draft.edit(file, { set: [...etcd, 'ssl', 'enabled'], value: hasTls });
    if (dig(pillar, '_param', 'etcd_members') === undefined)
      draft.edit(file, { remove: [...etcd, '~members'] });
  }
}

function fitOpenContrail(draft: Draft, project: Project, engine: EngineId, pods: Subnet): void {
  const init = engineFile(project, 'opencontrail', 'init');
  const nameserver = dig(clusterSample(project)?.parameters, 'linux', 'network', 'resolv', 'dns', 0);
  draft.edit(init, setParam('opencontrail_private_ip_range', formatCidr(pods)));
  if (nameserver) draft.edit(init, setParam('opencontrail_compute_dns', nameserver));
  if (engine === 'opencontrail3') {
    const controller = freeControlAddress(project);
    draft.edit(init, setParam('opencontrail_control_address', controller));
    if (dig(clusterSample(project)?.parameters, '_param', 'kubernetes_addon_namespace') === undefined) {
      const namespace = ['parameters', ...onAddon('contrail_network_controller:namespace').path];
      draft.edit(engineFile(project, 'opencontrail', 'control'), { remove: namespace });
    }
    draft.note(`The controller is not part of the model. Replace ${controller} with the address of its API.`);
  } else {
    defineSecret(draft, 'control', 'opencontrail_admin_password', newSecret());
  }
  addVrouter(draft);
}

/** Adds an engine to a cluster that has none, fitted to its etcd, NICs and networks. */
export function installEngine(draft: Draft, engine: EngineId, pods: Subnet): void {
  const { project } = draft;
  const { family } = engines[engine];
  addEngineClasses(draft, engine);
  if (family === 'calico') fitCalico(draft, project, pods);
  else if (family === 'opencontrail') fitOpenContrail(draft, project, engine, pods);
  else
    draft.edit(engineFile(project, family, 'init'), setParam('flannel_private_ip_range', formatCidr(pods)));
}
