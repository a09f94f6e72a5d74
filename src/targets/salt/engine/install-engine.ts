import type { Draft } from '../../../edit/draft';
import { newSecret } from '../../../edit/new-secret';
import { Refusal } from '../../../edit/outcome';
import type { EngineClass } from '../../../engines/salt-part';
import { saltParts } from '../../../engines/salt-parts';
import { formatAddress, parseAddress } from '../../../net/address';
import { freeAddresses } from '../../../net/ranges';
import { hostRange, type Subnet } from '../../../net/subnet';
import { networksOf } from '../../../project/networks';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import type { Engine } from '../../../spec/engine';
import type { YamlEdit } from '../../../yaml/edit';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { defineSecret } from '../secrets/write-credential';
import { addEngineClasses, engineFile } from './engine-classes';
import { addDevice, deviceOf } from './engine-device';
import { clusterSample } from './kubelet-samples';

/** Just below the VIP of a new cluster. */
const firstOffset = 9n;

function freeControlAddress(project: Project, purpose: string): string {
  const subnet = networksOf(project).find(({ name }) => name === 'control')?.subnet;
  const params = dig(clusterSample(project)?.parameters, '_param');
  const used = [
    ...project.nodes.map((node) => addressesOf(project, node).control),
    ...['kubernetes_control_address', 'control_network_gateway'].map((name) => textOf(dig(params, name))),
  ];
  const taken = new Set(used.flatMap((address) => parseAddress(address) ?? []));
  const free = subnet && freeAddresses(hostRange(subnet), taken, subnet.first + firstOffset).next().value;
  if (free === undefined) throw new Refusal(`The control network has no free address for ${purpose}.`);
  return formatAddress(free);
}

/** Adds an engine to a cluster that has none, fitted to its etcd, NICs and networks. */
export function installEngine(draft: Draft, engine: Engine, pods: Subnet): void {
  const { project } = draft;
  const edit = (own: EngineClass, change: YamlEdit): void =>
    draft.edit(engineFile(project, engine.family, own), change);
  addEngineClasses(draft, engine);
  saltParts.get(engine.family)?.install({
    engine,
    pods,
    draft,
    edit,
    pillar: clusterSample(project)?.parameters,
    setParameter: (name, value) => edit('init', { set: ['parameters', '_param', name], value }),
    addSecret: (name) => defineSecret(draft, 'control', name, newSecret()),
    freeAddress: (purpose) => freeControlAddress(project, purpose),
  });
  const device = deviceOf(engine);
  if (device) addDevice(draft, device);
}
